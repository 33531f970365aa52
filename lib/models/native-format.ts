import { posix } from 'node:path';
import type { Config } from './config-file';

const FORMAT_BY_ARCHITECTURE: [RegExp, string][] = [
  [/^DeepseekV32For/, "DeepSeek V3.2's"],
  [/^DeepseekV41?For/, "DeepSeek V4's"],
  [/^KimiK31?For/, "Kimi K3's"],
  [/^MoonshotKimiaFor/, "Kimi-Audio's"],
  [/^Qwen4MoeForConditionalGeneration$/, "Qwen 4's"],
  [/^Inkling(2|2Loop)?For/, "Inkling's"],
  [/^ErgoFor/, "Ergo's"],
];

export const architectureOf = ({ architectures }: Config) =>
  Array.isArray(architectures) ? String(architectures[0]) : '';

/** Names the format in which vLLM writes this model's chats with code of its own, if it does. */
export function nativeFormat(config: Config, fileNames: string[]): string | null {
  if (config.model_type === 'gpt_oss') return "gpt-oss's Harmony";
  const architecture = architectureOf(config);
  const match = FORMAT_BY_ARCHITECTURE.find(([pattern]) => pattern.test(architecture));
  if (match) return match[1];
  const has = (pattern: RegExp) => fileNames.some((name) => pattern.test(posix.basename(name)));
  return has(/^consolidated.*\.safetensors$/) && has(/^(tekken\.json$|tokenizer\.model\.v)/) ? "Mistral's own" : null;
}
