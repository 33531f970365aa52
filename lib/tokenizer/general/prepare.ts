import { createHash } from 'node:crypto';
import { type TokenizerSpec, writeTokenizerJson } from '../spec';
import { cutsAtSpaces } from './parts';

export interface GeneralData {
  engine: 'general';
  /** A `tokenizer.json`. */
  json: Uint8Array;
  /** Of `json`. Models with the same tokenizer share one opened copy. */
  digest: string;
  /** Whether a text's ids are those of its parts, when it is cut before a space. */
  cutsAtSpaces: boolean;
}

/** It does not open the Rust library, which can abort the process that it runs in. */
export function forGeneralEngine(spec: TokenizerSpec): GeneralData {
  const json = Buffer.from(writeTokenizerJson(spec));
  const digest = createHash('sha256').update(json).digest('base64');
  return { engine: 'general', json, digest, cutsAtSpaces: cutsAtSpaces(spec.definition) };
}
