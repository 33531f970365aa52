import { sharedArray } from '../../shared-array';

const NONE = (1 << 21) - 1;
/** What a lookup gives for a pair that is not there. Keys and values stay below it, so it loses any search for a minimum. */
export const ABSENT = NONE;

const { imul, clz32 } = Math;
const FREE = 0x7fffffff;
/** On a slot that some other pair had to step over. Without it, a lookup ends here. */
const PASSED = 1 << 31;

/**
 * An open-addressed hash table from two numbers to a third, each of 21 bits. A slot is two integers:
 *
 *     first:   bits 11 to 31: left    bits 0 to 10: the high 11 bits of right
 *     second:  bit 31: PASSED    bits 21 to 30: the low 10 bits of right    bits 0 to 20: the value
 *
 * A free slot is FREE in both, which spells a key that no pair has. There is always a free slot, so a search ends.
 * Its steps grow by one slot each: with equal steps, an absent pair took five of them in o200k.
 *
 * After the slots come eight bits for each, one of which is set for each pair. They stay in the processor's cache where
 * the slots do not, and rule out nine in ten absent pairs.
 */
export class PairTable {
  /** Where the slots end. */
  private readonly end: number;
  private readonly shift: number;

  static withRoomFor(entries: number) {
    // More room gave no steady gain, and would double the table for o200k's 200,000 merges.
    const count = 2 ** Math.ceil(Math.log2(Math.max(entries * 1.3, 4)));
    return new PairTable(sharedArray(Int32Array, 2 * count + count / 4).fill(FREE, 0, 2 * count));
  }

  constructor(readonly slots: Int32Array) {
    this.end = 1 << (31 - clz32(slots.length));
    this.shift = clz32(this.end) - 1;
  }

  get(left: number, right: number) {
    const { slots, end } = this;
    const bit = this.bitOf(left, right);
    if (((slots[end | (bit >> 5)] >> bit) & 1) === 0) return ABSENT;
    for (let slot = homeOf(bit), stride = 2; ; slot = (slot + stride) & (end - 1), stride += 2) {
      const rest = slots[slot | 1];
      const difference = (slots[slot] ^ highBits(left, right)) | (((rest >> 21) ^ right) & 0x3ff);
      // All ones if the slot holds another pair, and else zero.
      const mismatch = (difference | (0 - difference)) >> 31;
      // Negative only for another pair in a PASSED slot. For one in any other slot, `| mismatch` makes ABSENT.
      if ((mismatch & rest) >= 0) return (rest | mismatch) & NONE;
    }
  }

  set(left: number, right: number, value: number) {
    const { slots, end } = this;
    const bit = this.bitOf(left, right);
    slots[end | (bit >> 5)] |= 1 << bit;
    const high = highBits(left, right);
    const low = right & 0x3ff;
    let slot = homeOf(bit);
    let stride = 0;
    while (slots[slot + 1] !== FREE && (slots[slot] !== high || ((slots[slot + 1] >> 21) & 0x3ff) !== low)) {
      slots[slot + 1] |= PASSED;
      stride += 2;
      slot = (slot + stride) & (end - 1);
    }
    slots[slot] = high;
    slots[slot + 1] = (slots[slot + 1] & PASSED) | (low << 21) | value;
  }

  private bitOf(left: number, right: number) {
    return (imul(left, 0x9e3779b1) + imul(right, 0x85ebca6b)) >>> this.shift;
  }
}

const homeOf = (bit: number) => (bit >> 3) << 1;

function highBits(left: number, right: number) {
  return (left << 11) | (right >> 10);
}
