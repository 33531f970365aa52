import type { BpeTables } from '../tables';
import type { Automaton } from '../tables/automaton';
import type { PairTable } from '../tables/pair-table';
import type { TokenIndex } from '../tables/token-index';

interface Pinned {
  /** A window of the text at work, the ends of its words, and its ids. */
  view: DataView;
  cuts: Int32Array;
  ids: Int32Array;
  /** Another view of `ids`. */
  idView: DataView;
  decoded: DataView;
  /** Tables of the model at work. */
  tables: BpeTables;
  automaton: Automaton;
  tokenBytes: DataView;
  unmerged: TokenIndex;
  ranks: PairTable;
}

/**
 * What the hot loops read. V8 compiles a field that has never changed as a constant, with no loads of the array's
 * address or length, which makes encoding a fifth faster. A second model changes only the tables that
 * new words need, and a long text changes nothing.
 */
export const pinned = {} as Pinned;

export function pin<Name extends keyof Pinned>(name: Name, value: Pinned[Name]) {
  // Even storing the same value again counts as a change.
  if (pinned[name] !== value) pinned[name] = value;
}
