import { sharedArray } from '../../shared-array';
import { type Bytes, viewOf } from '../utf8';

const { imul, clz32 } = Math;
const ID_MASK = (1 << 21) - 1;

/** Keeps the first `count` bytes of a little-endian word, and all of them from four up. */
export function firstBytes(word: number, count: number) {
  return word & (~(-1 << (count << 3)) | ((3 - count) >> 31));
}

export function hashBytes(view: DataView, start: number, end: number) {
  let hash = end - start;
  for (let at = start; at < end; at += 4) {
    hash = imul(hash ^ firstBytes(view.getInt32(at, true), end - at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return imul(hash, 0x85ebca6b);
}

interface Tokens {
  bytes: Uint8Array;
  offsets: Int32Array;
}

/**
 * Finds tokens by their bytes.
 *
 * A slot is zero if free. Otherwise bits 0 to 20 hold an id plus one, and the rest hold the low 11 bits of the hash, which
 * spare most comparisons. The hash's high bits choose the slot.
 */
export class TokenIndex {
  private readonly tokens: Bytes;
  private readonly offsets: Int32Array;
  private readonly shift: number;

  static empty(tokens: Tokens, count = tokens.offsets.length) {
    return new TokenIndex(tokens, sharedArray(Int32Array, 2 ** Math.ceil(Math.log2(2 + count * 1.5))));
  }

  constructor(
    { bytes, offsets }: Tokens,
    readonly slots: Int32Array,
  ) {
    this.tokens = viewOf(bytes);
    this.offsets = offsets;
    this.shift = clz32(slots.length) + 1;
  }

  /** Returns false if another token has the same bytes. */
  add(id: number) {
    const { slots, offsets } = this;
    const hash = hashBytes(this.tokens.view, offsets[id], offsets[id + 1]);
    if (this.find(this.tokens.view, offsets[id], offsets[id + 1], hash) >= 0) return false;
    let slot = hash >>> this.shift;
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = (hash << 21) | (id + 1);
    return true;
  }

  /** The id, or -1. */
  find(view: DataView, start: number, end: number, hash = hashBytes(view, start, end)) {
    const { slots } = this;
    for (let slot = hash >>> this.shift; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const id = (slots[slot] & ID_MASK) - 1;
      if ((slots[slot] & ~ID_MASK) === hash << 21 && this.spells(id, view, start, end - start)) return id;
    }
    return -1;
  }

  private spells(id: number, view: DataView, start: number, length: number) {
    const tokens = this.tokens.view;
    const offset = this.offsets[id];
    if (this.offsets[id + 1] - offset !== length) return false;
    for (let at = 0; at < length; at += 4)
      if (firstBytes(tokens.getInt32(offset + at, true) ^ view.getInt32(start + at, true), length - at) !== 0)
        return false;
    return true;
  }
}
