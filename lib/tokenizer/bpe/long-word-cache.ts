import { pinned } from './pinned';
import { firstBytes } from './token-index';

const hot = pinned;
const SLOT_BITS = 15;
/** One cache line: the length and the count of ids, then the word, then as many ids as still fit. */
const SLOT_SIZE = 16;
const LONGEST = 4 * (SLOT_SIZE - 2);

const slotOf = (hash: number) => (hash >>> (32 - SLOT_BITS)) * SLOT_SIZE;

/** The ids of recent words that are too large for the short-word cache, as many in Cyrillic or Indic scripts are. */
export class LongWordCache {
  private readonly slots = new Int32Array(SLOT_SIZE << SLOT_BITS);

  /** Appends the word's ids and returns the new count, or -1 if the word is not here. */
  copy(hash: number, start: number, end: number, count: number) {
    if (end - start > LONGEST) return -1;
    const { slots } = this;
    const { view, ids } = hot;
    let slot = slotOf(hash);
    const header = slots[slot++];
    if (header >> 8 !== end - start) return -1;
    for (let at = start; at < end; at += 4)
      if (slots[slot++] !== firstBytes(view.getInt32(at, true), end - at)) return -1;
    for (let left = header & 0xff; left > 0; left--) ids[count++] = slots[slot++];
    return count;
  }

  store(hash: number, start: number, end: number, from: number, to: number) {
    if (1 + ((end - start + 3) >> 2) + to - from > SLOT_SIZE) return;
    const { slots } = this;
    const { view, ids } = hot;
    let slot = slotOf(hash);
    slots[slot++] = ((end - start) << 8) | (to - from);
    for (let at = start; at < end; at += 4) slots[slot++] = firstBytes(view.getInt32(at, true), end - at);
    while (from < to) slots[slot++] = ids[from++];
  }
}
