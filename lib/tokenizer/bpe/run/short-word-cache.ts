import { pinned } from './pinned';
import * as wordKeys from './word-keys';

// Local copies compile to constants; imported names are property reads.
const hot = pinned;
const { hashes, fronts, backs, HASH_LIMIT: LENGTH, IS_LITTLE_ENDIAN: isLittle } = wordKeys;

/** A slot is four units of eight bytes. 0 and 1: a word's key. 2 and 3: four ids, with their count in the top byte of the last. */
const SLOT_SIZE = 4;
const MOST_IDS = 4;
const COUNT_SHIFT = 24;
const ID_MASK = (1 << 21) - 1;
/** A set is two slots, for the word that was found last and another. Large blocks begin 16 bytes into a cache line. */
const LINE_START = 48;
const OTHER = SLOT_SIZE;

/** One cache serves all of a thread's models, so that V8 can take its arrays for constants. */
const memory = new ArrayBuffer(LINE_START + 8 * (LENGTH + SLOT_SIZE));
// A view for each unit of a slot. They have one length, so one bounds check serves them all.
const slotFronts = new BigInt64Array(memory, LINE_START, LENGTH);
const slotBacks = new BigInt64Array(memory, LINE_START + 8, LENGTH);
/** Two ids move as one float. Their top bits are clear, so it is never a NaN, which might lose bits. */
const firstPairs = new Float64Array(memory, LINE_START + 16, LENGTH);
const secondPairs = new Float64Array(memory, LINE_START + 24, LENGTH);
/** At twice a slot's index: its ids, one by one. */
const slotIds = new Int32Array(memory, LINE_START + 16);

/** The hashes of the next three keys, under the first one's index and bounds check. */
const [second, third, fourth] = [1, 2, 3].map((ahead) => new Int32Array(hashes.buffer, 4 * ahead, hashes.length));
/** Written only so that V8 does not drop the reads that make it. */
const fetched = new BigInt64Array(1);

const MODELS = 16;
/** Counts the claims on a share of it. A claim lasts until the cache is cleared for the next MODELS claims. */
let claims = 0;
let openClaim = -1;

const UNKNOWN = -1;
/** The word has been seen, and has too many ids for a slot. */
export const TOO_MANY_IDS = -2;

const setOf = (key: number) => hashes[key];
const holds = (slot: number, key: number) => slotFronts[slot] === fronts[key] && slotBacks[slot] === backs[key];
const isFree = (slot: number) => slotBacks[slot] === 0n;
const lastOf = (slot: number) => slotIds[(slot << 1) | 3];

function fill(slot: number, key: number, from: number, to: number) {
  const { ids } = hot;
  slotFronts[slot] = fronts[key];
  slotBacks[slot] = backs[key];
  for (let at = 0; at < MOST_IDS; at++) slotIds[2 * slot + at] = ids[from + at] & ID_MASK;
  slotIds[2 * slot + 3] |= (to - from) << COUNT_SHIFT;
}

function swapSlots(set: number) {
  for (let at = set; at < set + SLOT_SIZE; at++) {
    const other = slotFronts[at | OTHER];
    slotFronts[at | OTHER] = slotFronts[at];
    slotFronts[at] = other;
  }
}

/** The ids of recent short words, by their keys. */
export class ShortWordCache {
  /** The count of ids after `copyKnown`. */
  count = 0;
  private claim = -MODELS;

  /** Comes before each use, as other models may have used the cache since. */
  open() {
    if (this.claim === openClaim) return;
    if (Math.floor(this.claim / MODELS) !== Math.floor((claims - 1) / MODELS) || this.claim < 0) {
      if (claims > 0 && claims % MODELS === 0) slotFronts.fill(0n);
      this.claim = claims++;
    }
    openClaim = this.claim;
    wordKeys.tagKeys(this.claim % MODELS);
  }

  /**
   * Has the processor fetch the sets of a batch of keys. The fewer instructions a key takes, the more of them it waits
   * for at once: dozens here, and three in the loop that uses them.
   */
  fetch(size: number) {
    size |= 0;
    for (let key = 0; key < size; key = (key + 4) | 0)
      fetched[0] = slotFronts[hashes[key]] ^ slotFronts[second[key]] ^ slotFronts[third[key]] ^ slotFronts[fourth[key]];
  }

  /** Appends the ids of key after key, and returns the first one that is not in the front of its set. */
  copyKnown(key: number, size: number, count: number) {
    const { idView } = hot;
    let at = count << 2;
    size |= 0;
    for (key |= 0; key < size; key = (key + 1) | 0) {
      const slot = setOf(key);
      if (!holds(slot, key)) break;
      // Four ids even for a word of one: a branch on their count would often be mispredicted.
      idView.setFloat64(at, firstPairs[slot], isLittle);
      idView.setFloat64((at + 8) | 0, secondPairs[slot], isLittle);
      const last = lastOf(slot);
      if (last >= MOST_IDS << COUNT_SHIFT) {
        if (last >> COUNT_SHIFT > MOST_IDS) break;
        idView.setInt32((at + 12) | 0, last & ID_MASK, isLittle);
      }
      at = (at + (last >> (COUNT_SHIFT - 2))) | 0;
    }
    this.count = at >> 2;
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
