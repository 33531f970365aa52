// A short word as a key of four integers: its bytes, padded with zeros, and in the last byte its length below its model's
// tag. So a key is never all zeros.
import { pinned } from './pinned';

// A local copy compiles to a constant; an imported name is a property read.
const hot = pinned;
const { imul } = Math;

const LONGEST = 15;
export const LONGEST_SHORT_WORD = LONGEST;
/** Words are looked up this many at a time. */
export const BATCH = 512;
/** The number of a key that is in no batch. */
export const SPARE = BATCH;
/** The last integer of every longer word's key, which has no length. */
const TOO_LONG = 1;

const keyParts = new Int32Array(4 * (BATCH + 1));
const keyHashes = new Int32Array(BATCH + 4);
/** The numbers of the batch's words that are too long for a key. */
const longKeys = new Int32Array(BATCH);

// Exported apart, so that their uses below are not compiled to property reads.
export { keyHashes as hashes, keyParts as keys, longKeys };

/** For each length, the masks that keep a word's own bytes in four integers. */
const MASKS = Int32Array.from({ length: 4 * (LONGEST + 1) }, (_, index) => {
  const kept = Math.max(0, (index >> 2) - 4 * (index & 3));
  return kept >= 4 ? -1 : (1 << (8 * kept)) - 1;
});

export function readKey(key: number, view: DataView, start: number, length: number, tag: number) {
  let last = (length << 24) | tag;
  let mask = length << 2;
  // Few words get here, and all others are spared two reads.
  if (length > 12) {
    if (length <= LONGEST) last |= view.getInt32((start + 12) | 0, true) & MASKS[mask | 3];
    else {
      last = TOO_LONG;
      mask = 0;
    }
  }
  const a = view.getInt32(start, true) & MASKS[mask];
  const b = view.getInt32((start + 4) | 0, true) & MASKS[mask | 1];
  const c = view.getInt32((start + 8) | 0, true) & MASKS[mask | 2];
  const at = key << 2;
  keyParts[at] = a;
  keyParts[at | 1] = b;
  keyParts[at | 2] = c;
  keyParts[at | 3] = last;
  keyHashes[key] = imul(a, 0x9e3779b1) + imul(b, 0x85ebca6b) + imul(c, 0xc2b2ae35) + imul(last, 0x27d4eb2f);
}

/** Reads the keys of `size` words of the pinned text, from the word `first` on. Returns the count of long ones. */
export function readKeys(first: number, size: number, tag: number) {
  const { view, cuts } = hot;
  first |= 0;
  size |= 0;
  tag |= 0;
  let longCount = 0;
  for (let key = 0, start = cuts[first]; key < size; key = (key + 1) | 0) {
    const end = cuts[(first + key + 1) | 0];
    readKey(key, view, start, (end - start) | 0, tag);
    if (end - start > LONGEST) longKeys[longCount++] = key;
    start = end;
  }
  return longCount;
}
