import { ABSENT, type PairTable } from '../tables/pair-table';

/** Byte-pair encoding in n log n time: the lowest rank is the root of a tournament tree over the positions. */
export class TreeMerger {
  /** After a merge, the tokens are `ids[at]` for `at` = 0, `next[0]` and so on, up to the count of symbols. */
  ids = new Int32Array(0);
  next = new Int32Array(0);
  private previous = new Int32Array(0);
  private tree = new Int32Array(0);
  private leaves = 0;

  constructor(
    private readonly ranks: PairTable,
    private readonly results: Int32Array | null,
  ) {}

  /** Returns the rank of the last merge. */
  merge(symbols: Int32Array, start: number, count: number) {
    this.load(symbols, start, count);
    const { ids, next, previous, tree, leaves, ranks } = this;
    let lastRank = ABSENT;
    while (tree[1] !== ABSENT) {
      lastRank = tree[1];
      let node = 1;
      while (node < leaves) node = 2 * node + ((lastRank - tree[2 * node]) >>> 31);
      const at = node - leaves;
      const id = this.results?.[lastRank] ?? lastRank;
      const after = next[next[at]];
      this.setRank(next[at], ABSENT);
      ids[at] = id;
      next[at] = after;
      previous[after] = at;
      this.setRank(at, after < count ? ranks.get(id, ids[after]) : ABSENT);
      if (at > 0) this.setRank(previous[at], ranks.get(ids[previous[at]], id));
    }
    return lastRank;
  }

  private load(symbols: Int32Array, start: number, count: number) {
    const leaves = 2 << (31 - Math.clz32(count));
    if (this.ids.length < leaves) {
      this.ids = new Int32Array(leaves);
      this.next = new Int32Array(leaves);
      this.previous = new Int32Array(leaves);
      this.tree = new Int32Array(2 * leaves);
    }
    const { ids, next, previous, tree } = this;
    this.leaves = leaves;
    for (let at = 0; at < count; at++) {
      ids[at] = symbols[start + at];
      next[at] = at + 1;
      previous[at] = at - 1;
    }
    for (let at = 0; at < leaves; at++)
      tree[leaves + at] = at < count - 1 ? this.ranks.get(ids[at], ids[at + 1]) : ABSENT;
    for (let node = leaves - 1; node > 0; node--) tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
  }

  private setRank(at: number, rank: number) {
    const { tree } = this;
    for (let node = this.leaves + at; node > 0 && tree[node] !== rank; node >>= 1) {
      tree[node] = rank;
      const difference = tree[node ^ 1] - rank;
      rank += difference & (difference >> 31);
    }
  }
}
