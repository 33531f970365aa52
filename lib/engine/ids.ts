import { invalidRequest, TokenizeError } from '../errors';
import type { Limits } from '../limits';
import type { Tokenizer } from '../tokenizer';

/** The bytes that ids decode to. Refuses ids that the model cannot emit; it can emit those that pad its embeddings. */
export function measureIds(ids: ArrayLike<number>, tokenizer: Tokenizer, vocabSize: number, { decodedBytes }: Limits) {
  let total = 0;
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at];
    const isId = typeof id === 'number' && id >>> 0 === id;
    const size = isId ? tokenizer.decodedSize(id) : -1;
    if (size >= 0) total += size;
    else if (!isId || id >= vocabSize) {
      const what = typeof id === 'number' ? id : `a ${typeof id}`;
      throw invalidRequest(`tokens[${at}] is ${what}, which is not an id of this model's vocabulary.`, `tokens[${at}]`);
    }
  }
  if (total <= decodedBytes) return total;
  const message = `These ids decode to more than ${decodedBytes} bytes (limits.decodedBytes). Send fewer at once.`;
  throw new TokenizeError('request_too_large', message, 'tokens');
}
