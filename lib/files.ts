/** A model's small files, from a folder, the Hub or memory. */
export interface ModelFiles {
  /** By path within the model, with forward slashes. Holds only the files that `isModelFile` accepts. */
  contents: Record<string, Uint8Array>;
  /** Every path that the model is known to have, read or not: some tell how vLLM would serve it. */
  names: string[];
}

const MODEL_FILES = [
  'tokenizer.json',
  'tokenizer_config.json',
  'special_tokens_map.json',
  'config.json',
  'chat_template.jinja',
  'chat_template.json',
];

export const isModelFile = (name: string) =>
  MODEL_FILES.includes(name) || /^additional_chat_templates\/[^/\\]+\.jinja$/.test(name);
