const { imul } = Math;

const LONGEST = 15;
const MOST_IDS = 4;
const SLOT_BITS = 16;
/** Four integers of key, the last with the length in its top byte; then four of ids, the first with their count. */
const SLOT_SIZE = 8;
const COUNT_SHIFT = 24;
const ID_MASK = (1 << COUNT_SHIFT) - 1;

/** For each length, the masks that keep a word's own bytes in four integers. */
const MASKS = Int32Array.from({ length: 4 * (LONGEST + 1) }, (_, index) => {
  const kept = Math.max(0, (index >> 2) - 4 * (index & 3));
  return kept >= 4 ? -1 : (1 << (8 * kept)) - 1;
});

const slotOf = (a: number, b: number, c: number, d: number) =>
  ((imul(a, 0x9e3779b1) + imul(b, 0x85ebca6b) + imul(c, 0xc2b2ae35) + imul(d, 0x27d4eb2f)) >>> (32 - SLOT_BITS)) << 3;

/** The ids of recent short words. Key and ids share half a cache line, and a newer word simply takes the slot. */
export class ShortWordCache {
  /** The count of ids after `copyKnown`. */
  count = 0;
  private readonly slots = new Int32Array(SLOT_SIZE << SLOT_BITS);

  /**
   * Appends the ids of word after word, and returns the index of the first one that is not here. No branch depends
   * on a word's length or its count of ids, so the processor overlaps the memory reads of successive words.
   */
  copyKnown(view: DataView, cuts: Int32Array, word: number, words: number, ids: Int32Array, count: number) {
    const { slots } = this;
    count |= 0;
    word |= 0;
    for (let start = cuts[word]; word < words; word = (word + 1) | 0) {
      const end = cuts[(word + 1) | 0];
      const length = (end - start) | 0;
      if (length > LONGEST) break;
      const mask = length << 2;
      const a = view.getInt32(start, true) & MASKS[mask];
      const b = view.getInt32((start + 4) | 0, true) & MASKS[mask | 1];
      const c = view.getInt32((start + 8) | 0, true) & MASKS[mask | 2];
      const d = (view.getInt32((start + 12) | 0, true) & MASKS[mask | 3]) | (length << 24);
      const slot = slotOf(a, b, c, d);
      if (((slots[slot] ^ a) | (slots[slot | 1] ^ b) | (slots[slot | 2] ^ c) | (slots[slot | 3] ^ d)) !== 0) break;
      const first = slots[slot | 4];
      ids[count] = first & ID_MASK;
      ids[(count + 1) | 0] = slots[slot | 5];
      ids[(count + 2) | 0] = slots[slot | 6];
      ids[(count + 3) | 0] = slots[slot | 7];
      count = (count + (first >> COUNT_SHIFT)) | 0;
      start = end;
    }
    this.count = count;
    return word;
  }

  /** Returns whether the word is of a size for this cache. */
  store(view: DataView, start: number, end: number, ids: Int32Array, from: number, to: number) {
    const length = end - start;
    if (length > LONGEST || to - from > MOST_IDS) return false;
    const { slots } = this;
    const mask = length << 2;
    const a = view.getInt32(start, true) & MASKS[mask];
    const b = view.getInt32((start + 4) | 0, true) & MASKS[mask | 1];
    const c = view.getInt32((start + 8) | 0, true) & MASKS[mask | 2];
    const d = (view.getInt32((start + 12) | 0, true) & MASKS[mask | 3]) | (length << 24);
    const slot = slotOf(a, b, c, d);
    slots[slot] = a;
    slots[slot | 1] = b;
    slots[slot | 2] = c;
    slots[slot | 3] = d;
    slots[slot | 4] = ids[from] | ((to - from) << COUNT_SHIFT);
    for (let index = 1; index < MOST_IDS; index++) slots[slot + 4 + index] = ids[from + index];
    return true;
  }
}
