import { modelUnavailable } from './errors';

/** A model's small files, from a folder, the Hub or memory. */
export interface ModelFiles {
  /** By path within the model, with forward slashes. Holds the settings files and one tokenizer's vocabulary. */
  contents: Record<string, Uint8Array>;
  /** Every path that the model is known to have, read or not: some tell how vLLM would serve it. */
  names: string[];
  /** Files that belong in `contents`, but that the cache lacks while the Hub cannot be asked. */
  missing?: string[];
}

/** Every use of a model depends on those of these that it has. */
export const isEssentialFile = (name: string) =>
  /^((tokenizer|tokenizer_config|special_tokens_map|config|chat_template)\.json|chat_template\.jinja)$/.test(name) ||
  /^additional_chat_templates\/[^/\\]+\.jinja$/.test(name);

const OCCASIONAL_FILES = [
  /^(added_tokens|modules|params|preprocessor_config|processor_config)\.json$/,
  /^sentence_[\w-]+_config\.json$/,
];

/** The files that are read whichever file the vocabulary comes from. */
export const isSettingsFile = (name: string) =>
  (isEssentialFile(name) && name !== 'tokenizer.json') || OCCASIONAL_FILES.some((pattern) => pattern.test(name));

export const missingFile = (name: string) =>
  modelUnavailable(
    `This needs the model's ${name}, which the cache lacks. Load the model once while the Hub can be reached.`,
  );

/** The first of these files that the cache lacks. A file that the model never had is not missing. */
export const findMissing = ({ missing }: ModelFiles, ...needed: string[]) =>
  needed.find((name) => missing?.includes(name));

export function assertNotMissing(files: ModelFiles, ...needed: string[]) {
  const name = findMissing(files, ...needed);
  if (name !== undefined) throw missingFile(name);
}
