import { gemma3 } from './gemma3';
import { gemma4 } from './gemma4';
import { idefics3 } from './idefics3';
import { llama4 } from './llama4';
import { mistral, mistral3, pixtral } from './pixtral';
import { qwen2Vl, qwen3Vl } from './qwen-vl';

/** By the architecture in config.json, without `ForConditionalGeneration`; or, in lower case, by the tokenizer mode. */
export const FAMILIES = {
  Qwen2VL: qwen2Vl,
  Qwen2_5_VL: qwen2Vl,
  Qwen3VL: qwen3Vl,
  Qwen3VLMoe: qwen3Vl,
  Qwen3_5: qwen3Vl,
  Qwen3_5Moe: qwen3Vl,
  Gemma3: gemma3,
  Gemma4: gemma4,
  Gemma4Unified: gemma4,
  Llava: pixtral,
  Mistral3: mistral3,
  Llama4: llama4,
  Idefics3: idefics3,
  SmolVLM: idefics3,
  mistral,
};

export type FamilyName = keyof typeof FAMILIES;
