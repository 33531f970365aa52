import { resolveMode } from '../../lib/models/tokenizer-mode';

const MISTRAL = ['consolidated-00001.safetensors', 'tekken.json', 'tokenizer.json'];
const GPT_OSS = { model_type: 'gpt_oss' };
const of = (architecture) => ({ architectures: [architecture] });

it.each([
  [of('LlamaForCausalLM'), [], {}, 'hf', 'jinja'],
  [of('DeepseekV3ForCausalLM'), [], {}, 'hf', 'jinja'],
  [of('DeepseekV4ForConditionalGeneration'), [], {}, 'deepseek_v4', 'DeepSeek V4'],
  [of('DeepseekV41ForCausalLM'), [], {}, 'deepseek_v41', 'DeepSeek V4.1'],
  [of('KimiK31ForConditionalGeneration'), [], {}, 'kimi_k3', 'Kimi K3'],
  [of('KimiK31ForConditionalGeneration'), [], { chatTemplate: '{{ 1 }}' }, 'hf', 'jinja'],
  [{}, MISTRAL, {}, 'mistral', 'Mistral'],
  [{}, MISTRAL.slice(1), {}, 'hf', 'jinja'],
  [{}, MISTRAL, { tokenizerMode: 'hf' }, 'hf', 'jinja'],
  [{}, [], { tokenizerMode: 'deepseek_v32', chatTemplate: '{{ 1 }}' }, 'deepseek_v32', 'DeepSeek V3.2'],
  [GPT_OSS, [], { tokenizerMode: 'hf' }, 'hf', 'Harmony'],
  [GPT_OSS, [], { chatTemplate: '{{ 1 }}' }, 'hf', 'jinja'],
])('serves %j with %j and %j in mode %s', (config, names, settings, mode, format) => {
  expect(resolveMode(config, names, settings)).toEqual({ mode, format });
});
