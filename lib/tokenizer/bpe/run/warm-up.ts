import { setImmediate } from 'node:timers/promises';
import { patientBudget } from '../../../budget';
import { DEFAULT_LIMITS } from '../../../limits';
import type { BpeTables } from '../tables';
import { BpeTokenizer, codersOf } from './bpe-tokenizer';

const ROUNDS = 20;
const IDS = 3000;
/** Low ids are the common pieces. More would not fit in the cache. */
const COMMON_TOKENS = 200_000;
const TOKENS_AT_ONCE = 10_000;

/** Puts a model's common pieces into this thread's word cache. */
export async function learnTokens(tables: BpeTables) {
  const count = Math.min(tables.vocabulary.flags.length, COMMON_TOKENS);
  const { encoder } = codersOf(tables);
  for (let first = 0; first < count; first += TOKENS_AT_ONCE) {
    encoder.learnTokens(first, Math.min(count, first + TOKENS_AT_ONCE));
    await setImmediate();
  }
}

/**
 * Has V8 compile the encoder's loops, which otherwise makes a process's first megabyte three times as slow. Pieces in a
 * scrambled order make known words, new ones and other scripts.
 */
export async function compileEncoder(tables: BpeTables) {
  const vocabularySize = tables.vocabulary.flags.length;
  const tokenizer = new BpeTokenizer(tables);
  const budget = patientBudget(DEFAULT_LIMITS);
  for (let round = 0, step = 0; round < ROUNDS; round++) {
    // Low ids are the common pieces, and come up most.
    const ids = Array.from({ length: IDS }, () => Math.floor(vocabularySize * ((++step * Math.SQRT2) % 1) ** 4));
    const size = ids.reduce((sum, id) => sum + tokenizer.decodedSize(id), 0);
    const text = tokenizer.decode(ids, { skipSpecialTokens: true, size }, budget).toString();
    tokenizer.encode([{ text, parsesSpecial: true }], { addSpecialTokens: true }, budget);
    await setImmediate();
  }
}
