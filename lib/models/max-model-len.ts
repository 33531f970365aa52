import { findMissing, type ModelFiles } from '../files';
import { isRecord } from '../options';
import { configClass, languageModel } from './config-class';
import type { Config } from './config-file';
import { hasPoolingModule, SENTENCE_CONFIGS, sentenceConfig } from './sentence-config';
import { usesMistralConfig } from './served-config';
import { architectureOf } from './tokenizer-mode';

const LENGTH_KEYS = [
  'max_position_embeddings',
  'n_positions',
  'max_seq_len',
  'seq_length',
  'max_target_positions',
  'max_sequence_length',
  'max_seq_length',
  'seq_len',
];

/** vLLM's length for a model that states none, such as BLOOM. */
const UNSTATED_LENGTH = 2048;

/** With these, the stated length is the scaled one already. */
const PRESCALED_ROPE = ['su', 'longrope', 'llama3', 'yarn', 'deepseek_yarn', 'deepseek_llama_scaling', 'proportional'];

const GENERATES = /(ForCausalLM|ForConditionalGeneration|ChatModel|LMHeadModel)$/;

const isPositive = (value: unknown): value is number => typeof value === 'number' && value > 0;
const limit = (value: unknown) => (isPositive(value) ? value : Infinity);

/** One entry, or one for each type of layer. */
function ropeSettings(config: Config): Config[] {
  const rope = [config.rope_scaling, config.rope_parameters].filter(isRecord).find((it) => Object.keys(it).length > 0);
  if (!rope) return [];
  const byLayer = Object.values(rope).filter(isRecord);
  return byLayer.length > 0 ? byLayer : [rope];
}

const ropeType = (rope: Config) => String(rope.rope_type ?? rope.type);

function ropeFactor(text: Config, config: Config) {
  if (String(text.model_type ?? config.model_type).includes('gemma3')) return 1;
  const factors = ropeSettings(text).map((rope) => !PRESCALED_ROPE.includes(ropeType(rope)) && rope.factor);
  return factors.findLast(isPositive) ?? 1;
}

const statedLength = (text: Config) =>
  isPositive(text.model_max_length) ? text.model_max_length : Math.min(...LENGTH_KEYS.map((key) => limit(text[key])));

/** The tokenizer's limit counts for a pooling model with learned positions, of which RoBERTa's family reserves two. */
function tokenizerLimit(files: ModelFiles, config: Config, tokenizerConfig: Config) {
  const positions = config.position_embedding_type ?? configClass(config)?.defaults?.position_embedding_type;
  const applies = positions === 'absolute' && (!GENERATES.test(architectureOf(config)) || hasPoolingModule(files));
  return applies ? limit(tokenizerConfig.model_max_length) : Infinity;
}

/** vLLM holds a few architectures to the length that they were trained on. */
function trainedLimit(config: Config) {
  const limits = new Map([
    ['EmbeddingGemma2Model', 8192],
    ['Gemma4ForSlotDecision', 131_072],
    ['KananaVDecideModel', config.max_length],
    ['Qwen3_5ForSlotDecision', 16_384],
  ]);
  return limit(limits.get(architectureOf(config)));
}

function deriveLength(files: ModelFiles, config: Config, tokenizerConfig: Config) {
  const { text, textClass } = languageModel(config);
  const longRope = ['su', 'longrope', ...(textClass?.yarnIsLongRope ? ['yarn'] : [])];
  const original = text.original_max_position_embeddings;
  if (isPositive(original) && ropeSettings(text).some((rope) => longRope.includes(ropeType(rope)))) return original;

  const ofSentences = sentenceConfig(files).max_seq_length;
  if (isPositive(ofSentences)) return ofSentences;
  const stated = Math.min(statedLength(text), tokenizerLimit(files, config, tokenizerConfig));
  // The class of an unknown type may have a default that we cannot see.
  return (stated === Infinity && textClass ? UNSTATED_LENGTH : stated) * ropeFactor(text, config);
}

/** A file that decides the length, and that the cache lacks. */
export const missingLengthFile = (files: ModelFiles) =>
  findMissing(files, ...SENTENCE_CONFIGS, ...(usesMistralConfig(files) ? ['params.json'] : []));

/** The context length that vLLM derives from the model's files, or null where they do not settle it. */
export function deriveMaxModelLen(files: ModelFiles, config: Config, tokenizerConfig: Config): number | null {
  if (missingLengthFile(files)) return null;
  const length = Math.trunc(Math.min(deriveLength(files, config, tokenizerConfig), trainedLimit(config)));
  return Number.isSafeInteger(length) && length > 0 ? length : null;
}
