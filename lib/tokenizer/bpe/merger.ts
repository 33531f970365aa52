import { LongMerger } from './long-merger';
import * as pairTable from './pair-table';

export interface MergeTables {
  /** A pair table from two ids to the rank of their merge. */
  ranks: Int32Array;
  /** The id that each rank makes. */
  results: Int32Array;
}

const { ABSENT, PairTable } = pairTable;
const { clz32 } = Math;

/** Up to this many symbols, the live ones are the bits of one integer. */
const SHORT = 30;
/** Per symbol: the rank of its merge with the next one, above its own position, so that ties go to the leftmost. */
const keys = new Int32Array(SHORT + 1);
const NO_MERGE = ABSENT << 5;

const lowestBit = (bits: number) => 31 - clz32(bits & -bits);

/** Byte-pair encoding: merges the pair of lowest rank until none is left. */
export class Merger {
  /** The rank of the latest merge. */
  lastRank = ABSENT;
  private readonly ranks: pairTable.PairTable;
  private readonly results: Int32Array;
  private readonly long: LongMerger;

  constructor({ ranks, results }: MergeTables) {
    this.ranks = new PairTable(ranks);
    this.results = results;
    this.long = new LongMerger(this.ranks, results);
  }

  /** Merges `ids[start, end)` in place and returns the new end. */
  merge(ids: Int32Array, start: number, end: number) {
    if (end - start < 2) return end;
    if (end - start <= SHORT) return this.mergeShort(ids, start, end);
    const merged = this.long.merge(ids, start, end);
    this.lastRank = this.long.lastRank;
    return merged;
  }

  private mergeShort(ids: Int32Array, start: number, end: number) {
    const { ranks, results } = this;
    const pairs = end - start - 1;
    for (let at = 0; at < pairs; at++) keys[at] = (ranks.get(ids[start + at], ids[start + at + 1]) << 5) | at;
    let live = (2 << pairs) - 1;
    for (;;) {
      let best = NO_MERGE;
      // The minimum by arithmetic: a branch here is a coin toss.
      for (let at = 0; at < pairs; at++) {
        const difference = keys[at] - best;
        best += difference & (difference >> 31);
      }
      if (best === NO_MERGE) break;

      const at = best & 31;
      const id = results[best >> 5];
      const absorbed = lowestBit(live & (-2 << at));
      live ^= 1 << absorbed;
      keys[absorbed] = NO_MERGE;
      ids[start + at] = id;
      this.lastRank = best >> 5;

      const after = live & (-2 << at);
      keys[at] = after === 0 ? NO_MERGE : (ranks.get(id, ids[start + lowestBit(after)]) << 5) | at;
      if (at > 0) {
        const before = 31 - clz32(live & ((1 << at) - 1));
        keys[before] = (ranks.get(ids[start + before], id) << 5) | before;
      }
    }
    let written = start;
    for (; live !== 0; live &= live - 1) ids[written++] = ids[start + lowestBit(live)];
    return written;
  }
}
