import { sharedCopy } from '../shared-array';
import { type TokenizerSpec, writeTokenizerJson } from '../spec';
import { openRust } from './general-tokenizer';
import { findPanic } from './panics';

export interface GeneralData {
  engine: 'general';
  /** A `tokenizer.json`. */
  json: Uint8Array;
}

export function forGeneralEngine(spec: TokenizerSpec): GeneralData {
  const text = writeTokenizerJson(spec);
  const panic = findPanic(JSON.parse(text));
  if (panic) throw new Error(panic);
  const json = sharedCopy(Uint8Array, Buffer.from(text));
  openRust(json);
  return { engine: 'general', json };
}
