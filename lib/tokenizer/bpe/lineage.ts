import { sharedArray } from '../shared-array';
import type { Merge } from './merge-list';
import { ABSENT, type PairTable } from './pair-table';
import { characterSize } from './utf8';
import type { Vocabulary } from './vocabulary';

/** For each token: the two that merge into it, then the highest rank that making it takes. */
export type Lineage = Int32Array;

const [LEFT, RIGHT, HIGHEST_RANK, SIZE] = [0, 1, 2, 3];
const UNKNOWN = -2;
/** The highest rank of a symbol of the alphabet. That of a token that merging never makes is ABSENT. */
const GIVEN = -1;

export const highestRank = (lineage: Lineage, id: number) => lineage[SIZE * id + HIGHEST_RANK];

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

/**
 * True only if no merge would cross the seam between two tokens, were their texts merged as one.
 *
 * Tokens are finished in the order of their highest rank, the left one first in a tie. This takes them apart in the
 * reverse order, and checks that each pair that meets at the seam loses to the merges that end the meeting.
 */
export function seamHolds(lineage: Lineage, ranks: PairTable, left: number, right: number) {
  for (let rival = ABSENT - 1; ranks.get(left, right) > rival; ) {
    rival = Math.max(highestRank(lineage, left), highestRank(lineage, right));
    if (rival === GIVEN) return true;
    if (highestRank(lineage, right) < rival) left = lineage[SIZE * left + RIGHT];
    else right = lineage[SIZE * right + LEFT];
  }
  return false;
}
