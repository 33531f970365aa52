import { pinned } from './pinned';
import * as wordKeys from './word-keys';

// Local copies compile to constants; imported names are property reads.
const hot = pinned;
const { hashes, keys } = wordKeys;

const SET_BITS = 17;
/** A slot is eight integers. 0 to 3: a word's key. 4 to 7: its ids, with their count in the top byte of the first. */
const SLOT_SIZE = 8;
const MOST_IDS = 4;
const COUNT_SHIFT = 24;
const ID_MASK = (1 << COUNT_SHIFT) - 1;
/** A set is two slots, for the word that was found last and another. Large blocks begin 16 bytes into a cache line. */
const LINE_START = 48;
const OTHER = SLOT_SIZE;
const LENGTH = (2 * SLOT_SIZE) << SET_BITS;

/** One cache serves all of a thread's models, so that V8 can take its array for a constant. */
const slots = new Int32Array(new ArrayBuffer(LINE_START + 4 * LENGTH), LINE_START);
/** The same, for half as many reads. */
const wideSlots = new BigInt64Array(slots.buffer, LINE_START);
const wideKeys = new BigInt64Array(keys.buffer);
const MODELS = 16;
/** Counts the claims on a share of it. A claim lasts until the cache is cleared for the next MODELS claims. */
let claims = 0;

const UNKNOWN = -1;
/** The word has been seen, and has too many ids for a slot. */
export const TOO_MANY_IDS = -2;

const setOf = (key: number) => (hashes[key] >>> (32 - SET_BITS)) << 4;

const holds = (slot: number, key: number) =>
  wideSlots[slot >> 1] === wideKeys[key << 1] && wideSlots[(slot >> 1) | 1] === wideKeys[(key << 1) | 1];

const isFree = (slot: number) => slots[slot | 3] === 0;

function fill(slot: number, key: number, from: number, to: number) {
  const { ids } = hot;
  for (let part = 0; part < 4; part++) {
    slots[slot + part] = keys[4 * key + part];
    slots[slot + 4 + part] = ids[from + part];
  }
  slots[slot + 4] = (ids[from] & ID_MASK) | ((to - from) << COUNT_SHIFT);
}

function swapSlots(set: number) {
  for (let at = set >> 1; at < (set + SLOT_SIZE) >> 1; at++) {
    const other = wideSlots[at | (OTHER >> 1)];
    wideSlots[at | (OTHER >> 1)] = wideSlots[at];
    wideSlots[at] = other;
  }
}

/** The ids of recent short words, by their keys. */
export class ShortWordCache {
  /** The count of ids after `copyKnown`. */
  count = 0;
  /** Tells this model's words from the others'. */
  tag = 0;
  /** Kept only so that V8 does not drop the reads that make it. */
  fetched = 0;
  private claim = -MODELS;

  /** Comes before each use, as other models may have used the cache since. */
  open() {
    if (Math.floor(this.claim / MODELS) === Math.floor((claims - 1) / MODELS) && this.claim >= 0) return;
    if (claims > 0 && claims % MODELS === 0) slots.fill(0);
    this.claim = claims++;
    this.tag = (this.claim % MODELS) << 28;
  }

  /**
   * Has the processor fetch the sets of a batch of keys. In a loop this small it waits for dozens of them at
   * once, where the loop that uses them would wait for three.
   */
  fetch(size: number) {
    let fetched = 0;
    for (let key = 0; key < size; key = (key + 4) | 0)
      fetched |= slots[setOf(key)] | slots[setOf(key | 1)] | slots[setOf(key | 2)] | slots[setOf(key | 3)];
    this.fetched = fetched & 1;
  }

  /** Appends the ids of key after key, and returns the first one that is not in the front of its set. */
  copyKnown(key: number, size: number, count: number) {
    const { ids } = hot;
    count |= 0;
    size |= 0;
    for (key |= 0; key < size; key = (key + 1) | 0) {
      const slot = setOf(key);
      if (!holds(slot, key)) break;
      // Two ids even for a word of one: a branch between those counts would often be mispredicted.
      const first = slots[slot | 4];
      ids[count] = first & ID_MASK;
      ids[(count + 1) | 0] = slots[slot | 5];
      if (first >= 3 << COUNT_SHIFT) {
        if (first >> COUNT_SHIFT > MOST_IDS) break;
        ids[(count + 2) | 0] = slots[slot | 6];
        ids[(count + 3) | 0] = slots[slot | 7];
      }
      count = (count + (first >> COUNT_SHIFT)) | 0;
    }
    this.count = count;
    return key;
  }

  /** Appends the ids of one short word and returns the new count, or else UNKNOWN or TOO_MANY_IDS. */
  copy(key: number, count: number) {
    const set = setOf(key);
    if (holds(set | OTHER, key)) swapSlots(set);
    else if (!holds(set, key)) return UNKNOWN;
    return this.copyKnown(key, key + 1, count) > key ? this.count : TOO_MANY_IDS;
  }

  /** Returns whether the ids fit. */
  store(key: number, from: number, to: number) {
    const set = setOf(key);
    if (!holds(set, key)) swapSlots(set);
    fill(set, key, from, to);
    return to - from <= MOST_IDS;
  }

  /** Stores a word only where that costs no other its place. */
  offer(key: number, from: number, to: number) {
    const slot = isFree(setOf(key)) ? setOf(key) : setOf(key) | OTHER;
    if (isFree(slot)) fill(slot, key, from, to);
  }
}
