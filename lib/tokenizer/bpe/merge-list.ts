import { type ModelStage, mergePairs } from '../definition';
import { sharedCopy } from '../shared-array';
import { Merger, type MergeTables } from './merger';
import { ABSENT, PairTable } from './pair-table';
import type { TokenIndex } from './token-index';
import { requires } from './unsupported';
import { READ_AHEAD, viewOf } from './utf8';
import { MERGEABLE, type Vocabulary } from './vocabulary';

export interface Merge {
  left: number;
  right: number;
  result: number;
}

/** Writes the symbols that some bytes start as, and returns their count, or 0 if they are not all tokens. */
export type SymbolWriter = (start: number, end: number, symbols: Int32Array) => number;

export function readMerges(model: ModelStage, { bytes, offsets, flags }: Vocabulary, index: TokenIndex): Merge[] {
  const joined = viewOf(new Uint8Array(bytes.length * 2 + READ_AHEAD));
  const append = (id: number, at: number) => {
    for (let from = offsets[id]; from < offsets[id + 1]; ) joined.bytes[at++] = bytes[from++];
    return at;
  };
  const merges: Merge[] = [];
  for (const pair of mergePairs(model)) {
    const left = model.vocab[pair[0]];
    const right = model.vocab[pair[1]];
    requires(pair.length === 2 && flags[left] & flags[right] & MERGEABLE, 'merges of ordinary tokens');
    const result = index.find(joined.view, 0, append(right, append(left, 0)));
    requires(result >= 0, 'merges into ordinary tokens');
    merges.push({ left, right, result });
  }
  requires(merges.length < ABSENT, 'fewer merges');
  return merges;
}

export function buildMergeTables(merges: Merge[]): MergeTables {
  const ranks = PairTable.withRoomFor(merges.length);
  merges.forEach(({ left, right }, rank) => void ranks.set(left, right, rank));
  const results = merges.map(({ result }) => result);
  return { ranks: ranks.slots, results: sharedCopy(Int32Array, results) };
}

/**
 * The merges that can ever apply. Wherever a token is made, it is made by the steps that make it in isolation, so
 * only the last step of those counts; files converted from tiktoken list every other way to split it too.
 */
export function effectiveMerges(merges: Merge[], { offsets, flags }: Vocabulary, writeSymbols: SymbolWriter) {
  const merger = new Merger(buildMergeTables(merges));
  const symbols = new Int32Array(offsets[flags.length]);
  const isEffective = new Uint8Array(merges.length);
  for (let id = 0; id < flags.length; id++) {
    const count = flags[id] & MERGEABLE ? writeSymbols(offsets[id], offsets[id + 1], symbols) : 0;
    if (count > 1 && merger.merge(symbols, 0, count) === 1) isEffective[merger.lastRank] = 1;
  }
  return merges.filter((_, rank) => isEffective[rank]);
}
