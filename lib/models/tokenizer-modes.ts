/** The values of vLLM's `--tokenizer-mode`. */
export const TOKENIZER_MODES = [
  'auto',
  'hf',
  'mistral',
  'deepseek_v32',
  'deepseek_v4',
  'deepseek_v41',
  'alpamayo2_super',
  'cohere',
  'ergo',
  'glm5_next',
  'hy_v4',
  'inkling',
  'kimi_audio',
  'kimi_k3',
  'qwen4',
] as const;

export type TokenizerMode = (typeof TOKENIZER_MODES)[number];
