import { posix } from 'node:path';
import { modelUnavailable } from '../../errors';
import { assertNotMissing, type ModelFiles } from '../../files';
import type { TokenizerFormat } from './format';
import { mistralSentencePiece } from './mistral-sentencepiece';
import { mistralStandIn } from './mistral-stand-in';
import { sentencePiece } from './sentencepiece';
import { tekken } from './tekken';
import { tiktoken } from './tiktoken';
import { tokenizerJson } from './tokenizer-json';
import { vocabAndMerges } from './vocab-merges';

/** The first that a model has is read. */
const FORMATS: TokenizerFormat[] = [tokenizerJson, tekken, tiktoken, sentencePiece, vocabAndMerges];
const MISTRAL_FORMATS = [tekken, mistralSentencePiece];

const NO_FILE =
  'The model has no tokenizer.json, tekken.json, tiktoken.model, tokenizer.model, or vocab.json with merges.txt. ' +
  'For a GGUF file or an adapter, use the model that it was made from. ' +
  'Otherwise write a tokenizer.json to a folder in Python: AutoTokenizer.from_pretrained(model).save_pretrained(folder).';
const NO_MISTRAL_FILE = `The tokenizerMode "mistral" needs a tekken.json or a tokenizer.model.v3, and the model has neither.`;

const hasFile = (names: string[], pattern: RegExp) => names.some((name) => pattern.test(posix.basename(name)));

export const hasMistralWeights = (names: string[]) => hasFile(names, /^consolidated.*\.safetensors$/);

/**
 * Whether vLLM, with this `--tokenizer-mode`, leaves the model's text and chats to Mistral's own library. It goes by the
 * weights' name. A copy without weights counts too, if it has nothing in Hugging Face's format.
 */
export function usesMistralTokenizer(names: string[], mode = 'auto') {
  if (mode !== 'auto') return mode === 'mistral';
  const isMistralModel = hasMistralWeights(names) || !hasFile(names, /^(config|tokenizer)\.json$/);
  return isMistralModel && hasFile(names, /^(tekken\.json$|tokenizer\.model\.v)/);
}

const chooseFormat = (names: string[], mode?: string) =>
  (usesMistralTokenizer(names, mode) ? MISTRAL_FORMATS : FORMATS).find((format) => format.filesAmong(names).length > 0);

/** The files that the vocabulary is read from. A model may ship it several times over. */
export const vocabularyFiles = (names: string[], mode?: string) => chooseFormat(names, mode)?.filesAmong(names) ?? [];

/** `name` is the format's files, for messages. */
export function findFormat(files: ModelFiles, mode?: string): TokenizerFormat & { name: string } {
  const format = chooseFormat(files.names, mode);
  if (!format) throw modelUnavailable(mode === 'mistral' ? NO_MISTRAL_FILE : NO_FILE);
  const needed = format.filesAmong(files.names);
  const canStandIn = files.missing?.includes(needed[0]) && 'tokenizer.json' in files.contents;
  if (canStandIn) return { ...mistralStandIn(needed[0]), name: 'tokenizer.json' };
  assertNotMissing(files, ...needed);
  return { ...format, name: needed.join(' with ') };
}
