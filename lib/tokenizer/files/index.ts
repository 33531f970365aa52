import { posix } from 'node:path';
import { modelUnavailable } from '../../errors';
import { assertNotMissing, type ModelFiles } from '../../files';
import type { TokenizerFormat } from './format';
import { tokenizerJson } from './tokenizer-json';

/** The first that a model has is read. */
const FORMATS: TokenizerFormat[] = [tokenizerJson];

/** Whether vLLM, with this `--tokenizer-mode`, leaves the model's text and chats to Mistral's own library. */
export function usesMistralTokenizer(names: string[], mode = 'auto') {
  if (mode !== 'auto') return mode === 'mistral';
  const has = (pattern: RegExp) => names.some((name) => pattern.test(posix.basename(name)));
  return has(/^consolidated.*\.safetensors$/) && has(/^(tekken\.json$|tokenizer\.model\.v)/);
}

const chooseFormat = (names: string[], _mode?: string) => FORMATS.find((format) => format.filesAmong(names).length > 0);

/** The files that the vocabulary is read from. A model may ship it several times over. */
export const vocabularyFiles = (names: string[], mode?: string) => chooseFormat(names, mode)?.filesAmong(names) ?? [];

/** `name` is the format's files, for messages. */
export function findFormat(files: ModelFiles, mode?: string): TokenizerFormat & { name: string } {
  const format = chooseFormat(files.names, mode);
  if (!format) {
    throw modelUnavailable(
      'The model has no tokenizer.json. For a GGUF file or an adapter, use the model that it was made from. ' +
        'Otherwise write one to a folder in Python: AutoTokenizer.from_pretrained(model).save_pretrained(folder).',
    );
  }
  const needed = format.filesAmong(files.names);
  assertNotMissing(files, ...needed);
  return { ...format, name: needed.join(' with ') };
}
