import { isUtf8 } from 'node:buffer';
import { modelUnavailable } from '../errors';
import { BpeTokenizer } from './bpe/bpe-tokenizer';
import { type BpeTables, buildTables } from './bpe/tables';
import { Unsupported } from './bpe/unsupported';
import type { Definition } from './definition';
import { GeneralTokenizer } from './general';
import { findPanic } from './panics';
import { asBuffer, sharedCopy } from './shared-array';
import type { Tokenizer } from './tokenizer';

export { plainOffsets } from './bpe/offsets';
export { GeneralTokenizer } from './general';
export { asDataView } from './shared-array';
export type { Engine, Offsets, Tokenizer } from './tokenizer';

/** All that a thread needs to open a tokenizer. Its bulk is shared memory. */
export interface TokenizerData {
  /** `tokenizer.json` itself, for the general engine. */
  definition: Uint8Array;
  bpe: BpeTables | null;
}

const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export function prepareTokenizer(saved: Uint8Array): TokenizerData {
  const file = asBuffer(saved).subarray(BYTE_ORDER_MARK.equals(saved.subarray(0, 3)) ? 3 : 0);
  try {
    if (!isUtf8(file)) throw new Error('it is not UTF-8');
    const bpe = tablesIfSupported(file);
    if (!bpe) checkWithGeneralEngine(file);
    return { definition: sharedCopy(Uint8Array, file), bpe };
  } catch (cause) {
    const reason = (cause as Error).message.slice(0, 200);
    throw modelUnavailable(`tokenizer.json cannot be used: ${reason}. Download or export the file again.`, cause);
  }
}

export const openTokenizer = ({ definition, bpe }: TokenizerData): Tokenizer =>
  bpe ? new BpeTokenizer(bpe) : new GeneralTokenizer(definition);

function tablesIfSupported(file: Buffer) {
  try {
    return buildTables(file);
  } catch (error) {
    if (error instanceof Unsupported) return null;
    throw error;
  }
}

function checkWithGeneralEngine(file: Buffer) {
  const definition: Definition = JSON.parse(file.toString());
  if (!definition?.model?.vocab) throw new Error('it has no model with a vocabulary');
  const panic = findPanic(definition);
  if (panic) throw new Error(panic);
  new GeneralTokenizer(file);
}
