import { sharedArray } from '../shared-array';
import type { Merge } from './merge-list';
import { ABSENT } from './pair-table';
import { characterSize, codePointAt, isContinuation, lastCharacterStart } from './utf8';
import type { Vocabulary } from './vocabulary';

/** Where merges can join two characters. Text can be cut at any other place, and its parts merged apart. */
export interface Junctions {
  /** By the two bytes around a place: 1 if no merge joins them and the second begins a character. */
  separable: Uint8Array;
  /** A Bloom filter of the pairs of whole characters that a merge joins. */
  joined: Int32Array;
  /** By the two bytes around a place: the lowest rank that takes a mere part of the character before it. */
  splitsBefore: Int32Array;
  /** The same for the character after it. */
  splitsAfter: Int32Array;
}

/** 128 kB, to stay in the second-level cache. Under one bit in twenty is set, and a false hit only forgoes a cut. */
const FILTER_BITS = 20;
const { imul } = Math;
const bitOf = (first: number, second: number) =>
  (imul(first, 0x9e3779b1) + imul(second, 0x85ebca6b)) >>> (32 - FILTER_BITS);

export function mayJoin(joined: Int32Array, first: number, second: number) {
  const bit = bitOf(first, second);
  return ((joined[bit >> 5] >> bit) & 1) === 1;
}

export function findJunctions(merges: Merge[], { bytes, offsets }: Vocabulary): Junctions {
  const separable = sharedArray(Uint8Array, 0x10000);
  for (let pair = 0; pair < separable.length; pair++) separable[pair] = isContinuation(pair & 0xff) ? 0 : 1;
  const joined = sharedArray(Int32Array, 1 << (FILTER_BITS - 5));
  const splitsBefore = sharedArray(Int32Array, 0x10000).fill(ABSENT);
  const splitsAfter = sharedArray(Int32Array, 0x10000).fill(ABSENT);

  merges.forEach(({ left, right, rank }) => {
    const head = offsets[right];
    if (isContinuation(bytes[head])) return;
    const tail = lastCharacterStart(bytes, offsets[left], offsets[left + 1]);
    const pair = (bytes[offsets[left + 1] - 1] << 8) | bytes[head];
    const isTailPartial = isContinuation(bytes[tail]);
    const isHeadPartial = head + characterSize(bytes[head]) > offsets[right + 1];
    separable[pair] = 0;
    if (isTailPartial) splitsBefore[pair] = Math.min(splitsBefore[pair], rank);
    if (isHeadPartial) splitsAfter[pair] = Math.min(splitsAfter[pair], rank);
    if (isTailPartial || isHeadPartial) return;
    const bit = bitOf(codePointAt(bytes, tail), codePointAt(bytes, head));
    joined[bit >> 5] |= 1 << bit;
  });
  return { separable, joined, splitsBefore, splitsAfter };
}
