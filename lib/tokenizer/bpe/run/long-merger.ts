import type { PairTable } from '../tables/pair-table';
import { TreeMerger } from './tree-merger';
import { reusedIntegers } from './workspace';

/** Symbols that each window adds. Its tree then stays in the first-level cache. */
const WINDOW = 1500;
const tokensBuffer = reusedIntegers();
const positionsBuffer = reusedIntegers();

/**
 * Merges any number of symbols in linear time, a window at a time.
 *
 * Tokens are the encoding of their text exactly if every two neighbours are the encoding of theirs. So a window
 * starts at a token that is already accepted. If it yields that token again, the seam is sound; if not, the next
 * attempt starts further back.
 */
export class LongMerger {
  lastRank = 0;
  private readonly window: TreeMerger;

  constructor(ranks: PairTable, results: Int32Array | null) {
    this.window = new TreeMerger(ranks, results);
  }

  /** Merges `symbols[start, end)` in place and returns the new end. */
  merge(symbols: Int32Array, start: number, end: number) {
    const tokens = tokensBuffer(end - start);
    const positions = positionsBuffer(end - start);
    positions[0] = start;
    let count = 0;
    // The last tokens of a window often change with what follows, so the first attempt already redoes a few.
    for (let done = start, redo = 3; done < end;) {
      const first = Math.max(0, count - redo);
      const from = positions[first];
      const to = Math.min(end, done + WINDOW);
      this.lastRank = this.window.merge(symbols, from, to - from);
      const { ids, next } = this.window;
      if (first > 0 && ids[0] !== tokens[first]) {
        redo *= 2;
        continue;
      }
      count = first;
      for (let at = 0; at < to - from; at = next[at]) {
        tokens[count] = ids[at];
        positions[count++] = from + at;
      }
      done = to;
      redo = 3;
    }
    symbols.set(tokens.subarray(0, count), start);
    return start + count;
  }
}
