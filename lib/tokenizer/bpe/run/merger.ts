import type { MergeTables } from '../tables';
import * as pairTable from '../tables/pair-table';
import { LongMerger } from './long-merger';
import { pinned } from './pinned';

const { ABSENT, PairTable } = pairTable;
const { clz32, min } = Math;
const hot = pinned;

/** Up to this many symbols, the live ones are the bits of one integer. */
const SHORT = 30;
/** Per symbol: the rank of its merge with the next one from bit 5 up, and its position below, so ties go leftmost. */
const keys = new Int32Array(SHORT + 2);
const symbols = new Int32Array(SHORT);
const NO_MERGE = ABSENT << 5;

/** Byte-pair encoding: merges the pair of lowest rank until none is left. Its ranks must be pinned. */
export class Merger {
  /** The rank of the latest merge. */
  lastRank = ABSENT;
  readonly ranks: pairTable.PairTable;
  private readonly results: MergeTables['results'];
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
    const { ranks } = hot;
    const { results } = this;
    const last = (end - start - 1) | 0;
    symbols[0] = ids[start];
    for (let at = 0; at < last; at++) {
      const right = ids[(start + at + 1) | 0];
      keys[at] = (ranks.get(symbols[at], right) << 5) | at;
      symbols[at + 1] = right;
    }
    keys[last] = keys[last + 1] = keys[last + 2] = NO_MERGE;

    let live = ((2 << last) - 1) | 0;
    for (let best = lowestKey(last); best < NO_MERGE; best = lowestKey(last)) {
      const at = best & 31;
      const id = results === null ? best >> 5 : results[best >> 5];
      const absorbed = lowestBit(live & (-2 << at));
      live ^= 1 << absorbed;
      keys[absorbed] = NO_MERGE;
      symbols[at] = id;
      this.lastRank = best >> 5;

      const after = live & (-2 << at);
      keys[at] = after === 0 ? NO_MERGE : (ranks.get(id, symbols[lowestBit(after)]) << 5) | at;
      if (at > 0) {
        const before = 31 - clz32(live & ~(-1 << at));
        keys[before] = (ranks.get(symbols[before], id) << 5) | before;
      }
    }
    let written = start;
    for (; live !== 0; live &= live - 1) ids[written++] = symbols[lowestBit(live)];
    return written;
  }
}

/** Four keys a round. `min` compiles to no branch, which would be a coin toss. */
function lowestKey(count: number) {
  let best = NO_MERGE;
  for (let at = 0; at < count; at += 4)
    best = min(best, min(min(keys[at], keys[at | 1]), min(keys[at | 2], keys[at | 3])));
  return best;
}

function lowestBit(bits: number) {
  return 31 - clz32(bits & (0 - bits));
}
