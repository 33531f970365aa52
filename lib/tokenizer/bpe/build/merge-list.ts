import { sharedCopy } from '../../shared-array';
import type { Strings } from '../../spec';
import { requires } from '../../unsupported';
import { Merger } from '../run/merger';
import { pin } from '../run/pinned';
import type { MergeTables } from '../tables';
import { ABSENT, PairTable } from '../tables/pair-table';
import { MERGEABLE, type Vocabulary } from '../tables/vocabulary';
import { viewOf } from '../utf8';
import type { Pieces } from './pieces';

export interface Merge {
  left: number;
  right: number;
  result: number;
  /** Lower goes first. */
  rank: number;
}

/** Writes the symbols that some bytes start as, and returns their count, or 0 if they are not all tokens. */
export type SymbolWriter = (start: number, end: number, symbols: Int32Array) => number;

export function resolveMerges({ bytes, offsets }: Strings, { index }: Pieces, { flags }: Vocabulary): Merge[] {
  const { view } = viewOf(bytes);
  const merges: Merge[] = [];
  for (let side = 0; side + 2 < offsets.length; side += 2) {
    const left = index.find(view, offsets[side], offsets[side + 1]);
    const right = index.find(view, offsets[side + 1], offsets[side + 2]);
    const result = index.find(view, offsets[side], offsets[side + 2]);
    requires(flags[left] & flags[right] & flags[result] & MERGEABLE, 'merges of ordinary tokens');
    merges.push({ left, right, result, rank: merges.length });
  }
  requires(merges.length < ABSENT, 'fewer merges');
  return merges;
}

export function buildMergeTables(merges: Merge[]): MergeTables {
  const ranks = PairTable.withRoomFor(merges.length);
  for (const { left, right, rank } of merges) ranks.set(left, right, rank);
  if (merges.every(({ result, rank }) => result === rank)) return { ranks: ranks.slots, results: null };
  const results = merges.map(({ result }) => result);
  return { ranks: ranks.slots, results: sharedCopy(Int32Array, results) };
}

/**
 * The merges that can ever apply. Wherever a token is made, it is made by the steps that make it in isolation, so
 * only the last step of those counts; files converted from tiktoken list every other way to split it too.
 */
export function effectiveMerges(merges: Merge[], { offsets, flags }: Vocabulary, writeSymbols: SymbolWriter) {
  const merger = new Merger(buildMergeTables(merges));
  pin('ranks', merger.ranks);
  const symbols = new Int32Array(offsets[flags.length]);
  const isEffective = new Uint8Array(merges.length);
  for (let id = 0; id < flags.length; id++) {
    const count = flags[id] & MERGEABLE ? writeSymbols(offsets[id], offsets[id + 1], symbols) : 0;
    if (count > 1 && merger.merge(symbols, 0, count) === 1) isEffective[merger.lastRank] = 1;
  }
  return rankAnew(merges.filter(({ rank }) => isEffective[rank]));
}

/** In most vocabularies ids rise with rank and so can stand for it, which spares each merge a table read. */
function rankAnew(merges: Merge[]) {
  const idsRise = merges.every(({ result }, at) => at === 0 || merges[at - 1].result < result);
  merges.forEach((merge, at) => {
    merge.rank = idsRise ? merge.result : at;
  });
  return merges;
}
