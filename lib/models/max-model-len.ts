import { isRecord } from '../options';
import type { Config } from './config-file';

const TEXT_CONFIG_KEYS = ['text_config', 'llm_config', 'language_config', 'thinker_config', 'decoder', 'generator'];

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

/** With these, the stated length is the scaled one already. */
const PRESCALED_ROPE = ['su', 'longrope', 'llama3', 'yarn', 'deepseek_yarn', 'deepseek_llama_scaling', 'proportional'];

// The published multimodal Gemma 3 configs state no length, and leave it to this default in transformers.
const GEMMA3_LENGTH = 131_072;

const isPositive = (value: unknown): value is number => typeof value === 'number' && value > 0;

/** The part of a multimodal model's config that describes its language model. */
export function textConfig(config: Config): Config {
  const nested = TEXT_CONFIG_KEYS.map((key) => config[key]).find(isRecord);
  return nested ? textConfig(nested) : config;
}

/** One entry, or one for each type of layer. */
function ropeSettings(config: Config): Config[] {
  const rope = [config.rope_scaling, config.rope_parameters].filter(isRecord).find((it) => Object.keys(it).length > 0);
  if (!rope) return [];
  const byLayer = Object.values(rope).filter(isRecord);
  return byLayer.length > 0 ? byLayer : [rope];
}

const ropeType = (rope: Config) => String(rope.rope_type ?? rope.type);

function statedLength(config: Config): number {
  if (isPositive(config.model_max_length)) return config.model_max_length;
  return Math.min(...LENGTH_KEYS.map((key) => config[key]).filter(isPositive));
}

function scaledLength(config: Config): number {
  const length = statedLength(config);
  if (String(config.model_type).includes('gemma3')) {
    return length === Infinity && config.model_type === 'gemma3_text' ? GEMMA3_LENGTH : length;
  }
  const ropes = ropeSettings(config);
  const original = config.original_max_position_embeddings;
  if (isPositive(original) && ropes.some((rope) => ['su', 'longrope'].includes(ropeType(rope)))) return original;
  const factors = ropes.filter((rope) => !PRESCALED_ROPE.includes(ropeType(rope))).map((rope) => rope.factor);
  return length * (factors.findLast(isPositive) ?? 1);
}

/** The context length that vLLM derives from config.json, or null where it would have to guess. */
export function deriveMaxModelLen(config: Config): number | null {
  const length = Math.trunc(scaledLength(textConfig(config)));
  return Number.isSafeInteger(length) && length > 0 ? length : null;
}
