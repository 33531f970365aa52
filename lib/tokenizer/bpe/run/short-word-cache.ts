import { pinned } from './pinned';

// A local copy compiles to a constant; an imported name is a property read.
const hot = pinned;
const { imul } = Math;

const LONGEST = 15;
export const LONGEST_SHORT_WORD = LONGEST;
const MOST_IDS = 4;
const SET_BITS = 16;
/**
 * A slot is eight integers. 0 to 3: the word's bytes, padded with zeros, and in the last byte its length below its
 * model's tag, so an empty slot matches no word. 4 to 7: its ids, with their count in the top byte of the first.
 */
const SLOT_SIZE = 8;
/** The older slots lie apart, so that the usual lookups touch half as many pages, which saves up to a tenth of the time. */
const OLDER = SLOT_SIZE << SET_BITS;
const COUNT_SHIFT = 24;
const ID_MASK = (1 << COUNT_SHIFT) - 1;

/** For each length, the masks that keep a word's own bytes in four integers. */
const MASKS = Int32Array.from({ length: 4 * (LONGEST + 1) }, (_, index) => {
  const kept = Math.max(0, (index >> 2) - 4 * (index & 3));
  return kept >= 4 ? -1 : (1 << (8 * kept)) - 1;
});

const setOf = (a: number, b: number, c: number, d: number) =>
  ((imul(a, 0x9e3779b1) + imul(b, 0x85ebca6b) + imul(c, 0xc2b2ae35) + imul(d, 0x27d4eb2f)) >>> (32 - SET_BITS)) << 3;

/** One cache serves all of a thread's models, so that V8 can take its array for a constant. */
const slots = new Int32Array(2 * OLDER);
const MODELS = 16;
/** Counts the claims on a share of it. A claim lasts until the cache is cleared for the next MODELS claims. */
let claims = 0;

const key = new Int32Array(4);

/** Reads a word into `key` and returns its set. */
function locate(start: number, length: number, tag: number) {
  for (let part = 0; part < 4; part++) key[part] = hot.view.getInt32(start + 4 * part, true) & MASKS[4 * length + part];
  key[3] |= (length << 24) | tag;
  return setOf(key[0], key[1], key[2], key[3]);
}

function holdsKey(slot: number) {
  return (
    slots[slot] === key[0] && slots[slot | 1] === key[1] && slots[slot | 2] === key[2] && slots[slot | 3] === key[3]
  );
}

function swapSlots(set: number) {
  for (let at = set; at < set + SLOT_SIZE; at++) {
    const older = slots[at | OLDER];
    slots[at | OLDER] = slots[at];
    slots[at] = older;
  }
}

function copyIds(slot: number, count: number) {
  const { ids } = hot;
  ids[count] = slots[slot | 4] & ID_MASK;
  for (let part = 1; part < MOST_IDS; part++) ids[count + part] = slots[slot + 4 + part];
  return count + (slots[slot | 4] >> COUNT_SHIFT);
}

/** The ids of recent short words, in sets of two slots, for a newer word and an older one. */
export class ShortWordCache {
  /** The count of ids after `copyKnown`. */
  count = 0;
  private claim = -MODELS;
  /** Tells this model's words from the others'. */
  private tag = 0;

  /** Comes before each use, as other models may have used the cache since. */
  open() {
    if (Math.floor(this.claim / MODELS) === Math.floor((claims - 1) / MODELS) && this.claim >= 0) return;
    if (claims > 0 && claims % MODELS === 0) slots.fill(0);
    this.claim = claims++;
    this.tag = (this.claim % MODELS) << 28;
  }

  /**
   * Appends the ids of word after word, and returns the index of the first one that is not the newer of its set. No
   * branch depends on a word's length, so the processor overlaps the memory reads of successive words.
   *
   * It copies the ids itself, which makes it too long for V8 to inline. Inside its caller, V8 at times had no room left to
   * inline `setOf` as well, and known words took twice as long.
   */
  copyKnown(word: number, words: number, count: number) {
    const { view, cuts, ids } = hot;
    const { tag } = this;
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
      const d = (view.getInt32((start + 12) | 0, true) & MASKS[mask | 3]) | (length << 24) | tag;
      const slot = setOf(a, b, c, d);
      if (((slots[slot] ^ a) | (slots[slot | 1] ^ b) | (slots[slot | 2] ^ c) | (slots[slot | 3] ^ d)) !== 0) break;
      // Two ids even for a word of one: a branch between those counts would often be mispredicted.
      const first = slots[slot | 4];
      ids[count] = first & ID_MASK;
      ids[(count + 1) | 0] = slots[slot | 5];
      if (first >= 3 << COUNT_SHIFT) {
        ids[(count + 2) | 0] = slots[slot | 6];
        ids[(count + 3) | 0] = slots[slot | 7];
      }
      count = (count + (first >> COUNT_SHIFT)) | 0;
      start = end;
    }
    this.count = count;
    return word;
  }

  /** Appends the ids of a short word and returns the new count, or -1 if it is not here. */
  copy(start: number, end: number, count: number) {
    const set = locate(start, end - start, this.tag);
    if (holdsKey(set)) return copyIds(set, count);
    if (!holdsKey(set | OLDER)) return -1;
    swapSlots(set);
    return copyIds(set, count);
  }

  /** Returns whether the word is of a size for this cache. */
  store(start: number, end: number, from: number, to: number) {
    if (end - start > LONGEST || to - from > MOST_IDS) return false;
    const { ids } = hot;
    const set = locate(start, end - start, this.tag);
    if (!holdsKey(set)) swapSlots(set);
    for (let part = 0; part < 4; part++) {
      slots[set + part] = key[part];
      slots[set + 4 + part] = ids[from + part];
    }
    slots[set + 4] = (ids[from] & ID_MASK) | ((to - from) << COUNT_SHIFT);
    return true;
  }
}
