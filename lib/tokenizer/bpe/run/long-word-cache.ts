import { firstBytes } from '../tables/token-index';
import { pinned } from './pinned';

const hot = pinned;
const LONGEST = 255;
const SLOT_BITS = 18;
const POSITION_BITS = 21;
const POSITION_MASK = (1 << POSITION_BITS) - 1;
const HALF = 1 << (POSITION_BITS - 1);
/** Position zero holds an empty word, which matches nothing. */
const VACANT = 0;

const slotOf = (hash: number) => hash >>> (32 - SLOT_BITS);

/**
 * The ids of recent words that are too large for the short-word cache: many in Cyrillic or Indic scripts, clauses of
 * Chinese, rules of dashes. Most lookups fail, and those read only the index.
 */
export class LongWordCache {
  /** Bits 0 to 20: a position in the log. Above: the low bits of the word's hash, whose high bits choose the slot. */
  private readonly index = new Int32Array(1 << SLOT_BITS);
  /** For each word: `length << 8 | count of ids`, its bytes, its ids. The halves are filled in turn. */
  private readonly log = new Int32Array(2 * HALF);
  private next = 1;
  /** Kept only so that V8 does not drop the reads that make it. */
  fetched = 0;

  /** Has the processor fetch what `copy` will read for these hashes, many at once. */
  fetch(hashes: Int32Array, count: number) {
    const { index, log } = this;
    let fetched = 0;
    for (let at = 0; at < count; at++) fetched |= log[index[slotOf(hashes[at])] & POSITION_MASK];
    this.fetched = fetched & 1;
  }

  /** Appends the word's ids and returns the new count, or -1 if the word is not here. */
  copy(hash: number, start: number, end: number, count: number) {
    const entry = this.index[slotOf(hash)];
    if ((entry & ~POSITION_MASK) !== hash << POSITION_BITS) return -1;
    const { log } = this;
    const { view, ids } = hot;
    let position = entry & POSITION_MASK;
    const header = log[position++];
    if (header >> 8 !== end - start) return -1;
    for (let at = start; at < end; at += 4)
      if (log[position++] !== firstBytes(view.getInt32(at, true), end - at)) return -1;
    for (let left = header & 0xff; left > 0; left--) ids[count++] = log[position++];
    return count;
  }

  store(hash: number, start: number, end: number, from: number, to: number) {
    if (end - start > LONGEST) return;
    if ((this.next & (HALF - 1)) > HALF - 2 * LONGEST) this.changeHalves();
    const { log } = this;
    const { view, ids } = hot;
    let position = this.next;
    this.index[slotOf(hash)] = (hash << POSITION_BITS) | position;
    log[position++] = ((end - start) << 8) | (to - from);
    for (let at = start; at < end; at += 4) log[position++] = firstBytes(view.getInt32(at, true), end - at);
    while (from < to) log[position++] = ids[from++];
    this.next = position;
  }

  /** Forgets the older half, to write there. */
  private changeHalves() {
    const { index } = this;
    const older = ~this.next & HALF;
    for (let slot = 0; slot < index.length; slot++) if ((index[slot] & HALF) === older) index[slot] = VACANT;
    this.next = older + 1;
  }
}
