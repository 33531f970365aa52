import { sharedArray } from '../shared-array';

/** Keys and values of a pair table stay below this. */
export const PAIR_LIMIT = 1 << 21;
/** What a lookup gives for a pair that is not there. Above every value, so that it loses any search for a minimum. */
export const ABSENT = PAIR_LIMIT - 1;

const VALUE_MASK = ABSENT;
const { imul, clz32 } = Math;

/** An open-addressed hash table from two integers to a third, in eight bytes an entry. */
export class PairTable {
  private readonly shift: number;
  private readonly mask: number;

  static withRoomFor(entries: number) {
    // At most two fifths full: most lookups are for absent pairs, and those probe until a free slot.
    const slots = 2 ** Math.ceil(Math.log2(Math.max(entries * 2.5, 2)));
    return new PairTable(sharedArray(Int32Array, slots * 2).fill(-1));
  }

  constructor(readonly slots: Int32Array) {
    this.shift = clz32(slots.length >> 1) + 1;
    this.mask = slots.length - 1;
  }

  get(left: number, right: number) {
    return this.slots[this.find(left, right) + 1] & VALUE_MASK;
  }

  set(left: number, right: number, value: number) {
    const slot = this.find(left, right);
    this.slots[slot] = (left << 11) | (right >> 10);
    this.slots[slot + 1] = ((right & 0x3ff) << 21) | value;
  }

  /** The pair's slot or else a free one, whose bits are all set and so read as ABSENT. */
  private find(left: number, right: number) {
    const { slots, mask } = this;
    const high = (left << 11) | (right >> 10);
    const low = right & 0x3ff;
    let slot = ((imul(left, 0x9e3779b1) + imul(right, 0x85ebca6b)) >>> this.shift) << 1;
    for (;;) {
      const rest = slots[slot + 1];
      if (rest < 0 || ((slots[slot] ^ high) | ((rest >> 21) ^ low)) === 0) return slot;
      slot = (slot + 2) & mask;
    }
  }
}
