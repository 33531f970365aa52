import { sharedArray } from '../../shared-array';
import { GIVEN, HIGHEST_RANK, LEFT, type Lineage, RIGHT, SIZE } from '../tables/lineage';
import { ABSENT } from '../tables/pair-table';
import type { Vocabulary } from '../tables/vocabulary';
import { characterSize } from '../utf8';
import type { Merge } from './merge-list';

/** A highest rank that is yet to be worked out. */
const UNKNOWN = -2;

export function traceLineage(merges: Merge[], { bytes, offsets, flags }: Vocabulary, byteLevel: boolean): Lineage {
  const lineage = sharedArray(Int32Array, SIZE * flags.length);
  const ownRank = new Int32Array(flags.length);
  for (let id = 0; id < flags.length; id++) {
    const isSymbol = offsets[id + 1] - offsets[id] === (byteLevel ? 1 : characterSize(bytes[offsets[id]]));
    lineage[SIZE * id + HIGHEST_RANK] = isSymbol ? GIVEN : ABSENT;
  }
  for (const { left, right, result, rank } of merges) {
    lineage[SIZE * result + LEFT] = left;
    lineage[SIZE * result + RIGHT] = right;
    lineage[SIZE * result + HIGHEST_RANK] = UNKNOWN;
    ownRank[result] = rank;
  }
  function resolve(id: number): number {
    const at = SIZE * id;
    if (lineage[at + HIGHEST_RANK] === UNKNOWN)
      lineage[at + HIGHEST_RANK] = Math.max(ownRank[id], resolve(lineage[at + LEFT]), resolve(lineage[at + RIGHT]));
    return lineage[at + HIGHEST_RANK];
  }
  for (const { result } of merges) resolve(result);
  return lineage;
}
