import { modelUnavailable } from '../errors';
import { BpeTokenizer } from './bpe/bpe-tokenizer';
import { type BpeTables, buildTables } from './bpe/tables';
import { Unsupported } from './bpe/unsupported';
import type { Definition } from './definition';
import { GeneralTokenizer } from './general';
import { findPanic } from './panics';
import { sharedCopy } from './shared-array';
import type { Tokenizer } from './tokenizer';

export { GeneralTokenizer } from './general';
export type { Engine, Offsets, Tokenizer } from './tokenizer';

/** All that a thread needs to open a tokenizer. Its bulk is shared memory. */
export interface TokenizerData {
  /** `tokenizer.json` itself, for the general engine. */
  definition: Uint8Array;
  bpe: BpeTables | null;
}

export function prepareTokenizer(file: Uint8Array): TokenizerData {
  try {
    const parsed: Definition = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(file));
    if (!parsed?.model?.vocab) throw new Error('it has no model with a vocabulary');
    const bpe = tablesIfSupported(parsed);
    if (!bpe) checkWithGeneralEngine(parsed, file);
    return { definition: sharedCopy(Uint8Array, file), bpe };
  } catch (cause) {
    const reason = (cause as Error).message.slice(0, 200);
    throw modelUnavailable(`tokenizer.json cannot be used: ${reason}. Download or export the file again.`, cause);
  }
}

export const openTokenizer = ({ definition, bpe }: TokenizerData): Tokenizer =>
  bpe ? new BpeTokenizer(bpe) : new GeneralTokenizer(definition);

function tablesIfSupported(definition: Definition) {
  try {
    return buildTables(definition);
  } catch (error) {
    if (error instanceof Unsupported) return null;
    throw error;
  }
}

function checkWithGeneralEngine(definition: Definition, file: Uint8Array) {
  const panic = findPanic(definition);
  if (panic) throw new Error(panic);
  new GeneralTokenizer(file);
}
