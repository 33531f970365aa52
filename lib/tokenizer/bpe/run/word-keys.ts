// A short word as a key of two 64-bit integers: its bytes, padded with zeros, and in the last byte its length below its
// model's tag. So a key is never all zeros. V8 compiles BigInts that go from array to array as plain integers.
import { endianness } from 'node:os';
import { pinned } from './pinned';

// A local copy compiles to a constant; an imported name is a property read.
const hot = pinned;

export const IS_LITTLE_ENDIAN = endianness() === 'LE';

const LONGEST = 15;
export const LONGEST_SHORT_WORD = LONGEST;
/** Words are looked up this many at a time. */
export const BATCH = 256;
/** The number of a key that is in no batch. */
export const SPARE = BATCH;
/** A longer word gets the key of an empty one, which is never stored. */
const TOO_LONG = 0;

const HASH_BITS = 18;
/** Hashes are multiples of eight, which makes each the index of a set in the word cache. They are below this. */
export const HASH_LIMIT = 8 << HASH_BITS;

// Arrays of one length share a bounds check.
const keyFronts = new BigInt64Array(BATCH + 1);
const keyBacks = new BigInt64Array(BATCH + 1);
/** With room for views that begin a little later. */
const keyHashes = new Int32Array(BATCH + 4).subarray(0, BATCH + 1);
/** The numbers of the batch's words that are too long for a key. */
const longKeys = new Int32Array(BATCH);

// Exported apart, so that their uses below are not compiled to property reads.
export { keyBacks as backs, keyFronts as fronts, keyHashes as hashes, longKeys };

const byLength = (make: (length: number) => bigint) =>
  BigInt64Array.from({ length: LONGEST + 1 }, (_, length) => make(length));
const maskOf = (bytes: number) => (1n << BigInt(8 * Math.max(0, bytes))) - 1n;
const FRONT_MASKS = byLength(maskOf);
const BACK_MASKS = byLength((length) => maskOf(length - 8));
const lastBytes = new BigInt64Array(LONGEST + 1);

/** Sets the tag, from 0 to 15, of the keys that are read from now on. */
export function tagKeys(tag: number) {
  for (let length = 1; length <= LONGEST; length++) lastBytes[length] = BigInt((tag << 4) | length) << 56n;
  lastBytes[TOO_LONG] = 1n;
}

const wideHash = new BigInt64Array(1);
const highHalf = new Int32Array(wideHash.buffer, IS_LITTLE_ENDIAN ? 4 : 0, 1);

function readKey(key: number, view: DataView, start: number, length: number) {
  const front = view.getBigInt64(start, true) & FRONT_MASKS[length];
  const back = (view.getBigInt64((start + 8) | 0, true) & BACK_MASKS[length]) | lastBytes[length];
  keyFronts[key] = front;
  keyBacks[key] = back;
  wideHash[0] = front * 0x1e3779b97f4a7c15n + back * 0x42b2ae3d27d4eb4fn;
  keyHashes[key] = (highHalf[0] >>> (32 - HASH_BITS)) << 3;
}

export const readSpareKey = (view: DataView, start: number, length: number) => readKey(SPARE, view, start, length);

/** Reads the keys of `size` words of the pinned text, from the word `first` on. Returns the count of long ones. */
export function readKeys(first: number, size: number) {
  const { view, cuts } = hot;
  first |= 0;
  size |= 0;
  let longCount = 0;
  for (let key = 0, start = cuts[first]; key < size; key = (key + 1) | 0) {
    const end = cuts[(first + key + 1) | 0];
    let length = (end - start) | 0;
    if (length > LONGEST) {
      longKeys[longCount++] = key;
      length = TOO_LONG;
    }
    readKey(key, view, start, length);
    start = end;
  }
  return longCount;
}
