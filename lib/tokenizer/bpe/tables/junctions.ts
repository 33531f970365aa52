/**
 * Where merges can join two characters. Text can be cut at any other place, and its parts merged apart.
 * "Two bytes around a place" is a big-endian number: the byte before it, then the byte after it.
 */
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
export const FILTER_BITS = 20;
const { imul } = Math;
export const bitOf = (first: number, second: number) =>
  (imul(first, 0x9e3779b1) + imul(second, 0x85ebca6b)) >>> (32 - FILTER_BITS);

/** False only if no merge joins these two whole characters. */
export function mayJoin(joined: Int32Array, first: number, second: number) {
  const bit = bitOf(first, second);
  return ((joined[bit >> 5] >> bit) & 1) === 1;
}
