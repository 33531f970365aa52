import { modelUnavailable } from '../../errors';
import type { ModelFiles } from '../../files';
import type { TokenizerFormat } from './format';
import { tokenizerJson } from './tokenizer-json';

/** The first that a model has is read. */
const FORMATS: TokenizerFormat[] = [tokenizerJson];

export function findFormat(files: ModelFiles): TokenizerFormat {
  const format = FORMATS.find((format) => format.detect(files));
  if (format) return format;
  throw modelUnavailable(
    'The model has no tokenizer.json. For a GGUF file or an adapter, use the model that it was made from. ' +
      'Otherwise write one to a folder in Python: AutoTokenizer.from_pretrained(model).save_pretrained(folder).',
  );
}
