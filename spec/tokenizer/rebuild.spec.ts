import { createModel } from '../../lib';
import { describeModel } from '../../lib/models/describe';
import { modelFiles } from '../chat/helpers';
import { answersOf } from '../oracles/transformers/answers.cjs';
import { oracle } from '../support/models';
import fixture from './fixtures/vllm-tokenizers.json';

const { bases, cases, prompts } = fixture;
const create = ({ base, files }, settings = {}) =>
  createModel({ 'tokenizer.json': bases[base], ...files }, { workers: 0, ...settings });
const configured = (base, tokenizerConfig, config = {}) => ({
  base,
  files: { 'tokenizer_config.json': tokenizerConfig, 'config.json': config },
});

describe.each(Object.entries(cases))('%s', (name, { base, files, ...answers }) => {
  it(`gives the ids, text and length of vLLM ${fixture.vllm}`, async () => {
    const model = await create({ base, files });
    expect(await answersOf(model, fixture)).toEqual(answers);
    if (/^(bytes|pieces)$/.test(base) && !/CLIP|Siglip2/.test(name)) expect(model.engine).toBe('bpe');
  });

  it('runs as written with rebuildTokenizer: false', async () => {
    const model = await create({ base, files }, { rebuildTokenizer: false });
    const rust = oracle(bases[base]);
    for (const prompt of prompts) {
      const ids = await rust.encode(prompt);
      expect([...(await model.encode(prompt))]).toEqual(ids);
      expect(await model.decode(ids)).toBe(await rust.decode(ids));
    }
  });
});

it("keeps a file's own split pattern if no config.json says that its class drops it", async () => {
  const { 'config.json': _, ...files } = cases['a generic model type'].files;
  const ids = [...(await (await create({ base: 'bytes', files })).encode(prompts[1]))];
  expect(ids).toEqual(cases['a generic model type'].ids[1]);
  expect(ids).not.toEqual(cases['class GPT2'].ids[1]);
});

const REMOTE = { tokenizer_class: 'NovelTokenizer', auto_map: { AutoTokenizer: ['code.NovelTokenizer', null] } };

it.each([
  [/WhisperTokenizer/, configured('bytes', { tokenizer_class: 'WhisperTokenizer' })],
  [/MBartTokenizer/, configured('unigram', {}, { model_type: 'mbart' })],
  [/repository's own NovelTokenizer/, configured('bytes', REMOTE, { model_type: 'novel' })],
  [/Unigram vocabulary as BPE/, configured('unigram', { tokenizer_class: 'LlamaTokenizer' })],
])('refuses to load, naming %s and the setting that helps', async (cause, folder) => {
  const error = await create(folder).catch((error) => error);
  expect(error).toMatchObject({ code: 'model_unavailable', message: expect.stringMatching(cause) });
  expect(error.message).toContain('rebuildTokenizer: false');
  await expect(create(folder, { rebuildTokenizer: false })).resolves.toBeDefined();
});

it("refuses a prompt that Code Llama's class would rearrange", async () => {
  const model = await create(cases['class CodeLlama']);
  await expect(model.encode('a <FILL_ME> b')).rejects.toMatchObject({ code: 'unsupported_content' });
});

it.each([
  ['deepseek-ai/DeepSeek-Coder-1.3b-base', {}, false],
  ['someone/DeepSeek-Coder-1.3b-base', {}, true],
  ['someone/model', { model_type: 'internlm2' }, false],
  ['someone/model', { architectures: ['DeepseekV32ForCausalLM'] }, false],
])('heeds the exceptions by Hub id, type and mode: %s %j', (id, config, isRebuilt) => {
  const { files } = configured('bytes', { tokenizer_class: 'GPT2Tokenizer' }, config);
  expect(describeModel(modelFiles(files), {}, id).tokenizerSource.plan.className).toBe(
    isRebuilt ? 'GPT2Tokenizer' : 'TokenizersBackend',
  );
});

it.each([
  ['siglip', { chat_template: 'its own' }],
  ['paligemma', {}],
])('refuses the chats of %s, for which vLLM has a template', async (model_type, tokenizerConfig) => {
  const folder = configured('pieces', { tokenizer_class: 'GemmaTokenizer', ...tokenizerConfig }, { model_type });
  const chat = async (settings) => (await create(folder, settings)).tokenizeChat({ messages: fixture.chat });
  await expect(chat({})).rejects.toThrow(/vLLM.*of its own.*chatTemplate/);
  expect((await chat({ chatTemplate: '{{ bos_token }}' })).prompt).toBe('<bos>');
});

it.each([
  ['tokenizer_config.json', { added_tokens_decoder: { 1: 5 } }],
  ['added_tokens.json', { '<new>': 'one' }],
])('names a broken %s', async (name, content) => {
  await expect(create({ base: 'bytes', files: { [name]: content } })).rejects.toThrow(name);
});
