import type { ChatFormatName } from '../chat/format';
import { oneOf } from '../options';
import { usesMistralTokenizer } from '../tokenizer/files';
import type { Config } from './config-file';

interface Mode {
  format: ChatFormatName;
  /** The architectures for which vLLM picks this mode by itself. */
  architectures?: RegExp;
}

/** The values of vLLM's `--tokenizer-mode`, but for `auto`. */
const MODES = {
  hf: { format: 'jinja' },
  glm5_next: { format: 'jinja' },
  alpamayo2_super: { format: 'jinja', architectures: /^Alpamayo2Super$/ },
  hy_v4: { format: 'jinja', architectures: /^HYV4VLFor/ },
  mistral: { format: 'Mistral' },
  deepseek_v32: { format: 'DeepSeek V3.2', architectures: /^DeepseekV32For/ },
  deepseek_v4: { format: 'DeepSeek V4', architectures: /^DeepseekV4For/ },
  deepseek_v41: { format: 'DeepSeek V4.1', architectures: /^DeepseekV41For/ },
  cohere: { format: 'Cohere' },
  ergo: { format: 'Ergo', architectures: /^ErgoFor/ },
  inkling: { format: 'Inkling', architectures: /^Inkling(2|2Loop)?For/ },
  kimi_audio: { format: 'Kimi-Audio', architectures: /^MoonshotKimiaFor/ },
  kimi_k3: { format: 'Kimi K3', architectures: /^KimiK31?For/ },
  qwen4: { format: 'Qwen 4', architectures: /^Qwen4MoeForConditionalGeneration$/ },
} satisfies Record<string, Mode>;

export type TokenizerMode = keyof typeof MODES;

const MODE_NAMES = Object.keys(MODES) as TokenizerMode[];

export const TOKENIZER_MODE = oneOf(['auto', ...MODE_NAMES]);

export interface ModeSettings {
  /** As vLLM's `--tokenizer-mode`: forces a chat format. By default the model's files decide. */
  tokenizerMode?: TokenizerMode | 'auto';
  chatTemplate?: string;
}

export const architectureOf = ({ architectures }: Config) =>
  Array.isArray(architectures) ? String(architectures[0]) : '';

function detectMode(config: Config, fileNames: string[]): TokenizerMode {
  const architecture = architectureOf(config);
  const named = MODE_NAMES.find((name) => (MODES[name] as Mode).architectures?.test(architecture));
  return named ?? (usesMistralTokenizer(fileNames) ? 'mistral' : 'hf');
}

/** How vLLM serves a model. A `chatTemplate` replaces any format that `tokenizerMode` does not force. */
export function resolveMode(
  config: Config,
  fileNames: string[],
  { tokenizerMode = 'auto', chatTemplate }: ModeSettings,
): { mode: TokenizerMode; format: ChatFormatName } {
  const unforced = () => (chatTemplate ? 'hf' : detectMode(config, fileNames));
  const mode = tokenizerMode === 'auto' ? unforced() : tokenizerMode;
  return { mode, format: config.model_type === 'gpt_oss' && !chatTemplate ? 'Harmony' : MODES[mode].format };
}
