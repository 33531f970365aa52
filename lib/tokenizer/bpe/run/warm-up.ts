import { setImmediate } from 'node:timers/promises';
import { patientBudget } from '../../../budget';
import { DEFAULT_LIMITS } from '../../../limits';
import type { BpeTables } from '../tables';
import { BpeTokenizer, codersOf } from './bpe-tokenizer';

const ROUNDS = 20;
const IDS = 3000;
/** V8 compiles a function that has no loop after some hundreds of calls. */
const CALLS_PER_ROUND = 50;
const SHORT_TEXT = 40;
/** Every real vocabulary has this many. Nobody is waiting for the speed of a toy. */
const SMALLEST_VOCABULARY = 30_000;
/** Low ids are the common pieces. More would not fit in the cache. */
const COMMON_TOKENS = 200_000;
const TOKENS_AT_ONCE = 10_000;

/** Encodes as a caller does, through all that lies above the tokenizer. */
type Encode = (text: string) => Promise<unknown>;

let isWarm = false;

/** Readies this thread for a model's first requests. */
export async function warmUp(tables: BpeTables, encode: Encode) {
  const vocabularySize = tables.vocabulary.flags.length;
  if (vocabularySize < SMALLEST_VOCABULARY) return;
  await learnTokens(tables, Math.min(vocabularySize, COMMON_TOKENS));
  if (!isWarm) await compile(tables, vocabularySize, encode);
}

async function learnTokens(tables: BpeTables, count: number) {
  const { encoder } = codersOf(tables);
  for (let first = 0; first < count; first += TOKENS_AT_ONCE) {
    encoder.learnTokens(first, Math.min(count, first + TOKENS_AT_ONCE));
    await setImmediate();
  }
}

/**
 * Has V8 compile the encoder while a thread's first model loads, and not under its first requests, whose first megabyte
 * that made three times as slow. Pieces in a scrambled order make known words, new ones and other scripts.
 */
async function compile(tables: BpeTables, vocabularySize: number, encode: Encode) {
  isWarm = true;
  const tokenizer = new BpeTokenizer(tables);
  const budget = patientBudget(DEFAULT_LIMITS);
  for (let round = 0, step = 0; round < ROUNDS; round++) {
    // Low ids are the common pieces, and come up most.
    const ids = Array.from({ length: IDS }, () => Math.floor(vocabularySize * ((++step * Math.SQRT2) % 1) ** 4));
    const size = ids.reduce((sum, id) => sum + tokenizer.decodedSize(id), 0);
    const text = tokenizer.decode(ids, { skipSpecialTokens: true, size }, budget).toString();
    tokenizer.encode([{ text, parsesSpecial: true }], { addSpecialTokens: true }, budget);
    for (let call = 0; call < CALLS_PER_ROUND; call++)
      await encode(text.slice(call * SHORT_TEXT, (call + 1) * SHORT_TEXT).toWellFormed());
    await setImmediate();
  }
}
