import { isUtf8 } from 'node:buffer';
import { sharedArray } from '../shared-array';
import type { Merge } from './merge-list';
import { ABSENT } from './pair-table';
import { characterSize, codePointAt } from './utf8';
import { MERGEABLE, type Vocabulary } from './vocabulary';

export const BASIC_PLANE = 0x10000;

/**
 * Two numbers for each character of the basic plane: its token, and the highest rank that making it from bytes
 * takes, or ABSENT if it has to start as bytes.
 *
 * Starting from the whole character skips those merges. That changes nothing if every merge that uses the character
 * ranks after them, which is checked here, and if no neighbour takes one of its bytes first: see `Junctions`.
 */
export function findWholeCharacters(merges: Merge[], { bytes, offsets, flags }: Vocabulary, byteLevel: boolean) {
  const rankOf = new Int32Array(flags.length).fill(ABSENT);
  const firstUse = new Int32Array(flags.length).fill(ABSENT);
  merges.forEach(({ left, right, result }, rank) => {
    rankOf[result] = rank;
    firstUse[left] = Math.min(firstUse[left], rank);
    firstUse[right] = Math.min(firstUse[right], rank);
  });
  function highestRank(id: number): number {
    if (!byteLevel || offsets[id + 1] - offsets[id] === 1) return -1;
    if (rankOf[id] === ABSENT) return ABSENT;
    const { left, right } = merges[rankOf[id]];
    return Math.max(rankOf[id], highestRank(left), highestRank(right));
  }

  const characters = sharedArray(Int32Array, 2 * BASIC_PLANE).fill(ABSENT);
  for (let id = 0; id < flags.length; id++) {
    const size = offsets[id + 1] - offsets[id];
    if (!(flags[id] & MERGEABLE) || size > 3 || size !== characterSize(bytes[offsets[id]])) continue;
    if (!isUtf8(bytes.subarray(offsets[id], offsets[id + 1])) || highestRank(id) >= firstUse[id]) continue;
    const codePoint = codePointAt(bytes, offsets[id]);
    characters[2 * codePoint] = id;
    characters[2 * codePoint + 1] = highestRank(id);
  }
  return characters;
}
