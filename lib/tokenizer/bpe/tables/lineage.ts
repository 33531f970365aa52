import { ABSENT, type PairTable } from './pair-table';

/** For each token: the two that merge into it, then the highest rank that making it takes. */
export type Lineage = Int32Array;

export const [LEFT, RIGHT, HIGHEST_RANK, SIZE] = [0, 1, 2, 3];
/** The highest rank of a symbol of the alphabet. That of a token that merging never makes is ABSENT. */
export const GIVEN = -1;

export const highestRank = (lineage: Lineage, id: number) => lineage[SIZE * id + HIGHEST_RANK];

/**
 * True only if no merge would cross the seam between two tokens, were their texts merged as one.
 *
 * Tokens are finished in the order of their highest rank, the left one first in a tie. This takes them apart in the
 * reverse order, and checks that each pair that meets at the seam loses to the merges that end the meeting.
 */
export function seamHolds(lineage: Lineage, ranks: PairTable, left: number, right: number) {
  for (let rival = ABSENT - 1; ranks.get(left, right) > rival;) {
    rival = Math.max(highestRank(lineage, left), highestRank(lineage, right));
    if (rival === GIVEN) return true;
    if (highestRank(lineage, right) < rival) left = lineage[SIZE * left + RIGHT];
    else right = lineage[SIZE * right + LEFT];
  }
  return false;
}
