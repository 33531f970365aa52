import { isUtf8 } from 'node:buffer';
import { sharedArray } from '../../shared-array';
import { highestRank, type Lineage } from '../tables/lineage';
import { ABSENT } from '../tables/pair-table';
import { MERGEABLE, type Vocabulary } from '../tables/vocabulary';
import { characterSize, codePointAt } from '../utf8';
import type { Merge } from './merge-list';

const BASIC_PLANE = 0x10000;

/**
 * Two numbers for each character of the basic plane: its token, and the highest rank that making it from bytes
 * takes, or ABSENT if it has to start as bytes.
 *
 * Starting from the whole character skips those merges. That changes nothing if every merge that uses the character
 * ranks after them, which is checked here, and if no neighbour takes one of its bytes first: see `Junctions`.
 */
export function findWholeCharacters(merges: Merge[], { bytes, offsets, flags }: Vocabulary, lineage: Lineage) {
  const firstUse = new Int32Array(flags.length).fill(ABSENT);
  for (const { left, right, rank } of merges) {
    firstUse[left] = Math.min(firstUse[left], rank);
    firstUse[right] = Math.min(firstUse[right], rank);
  }

  const characters = sharedArray(Int32Array, 2 * BASIC_PLANE).fill(ABSENT);
  for (let id = 0; id < flags.length; id++) {
    const size = offsets[id + 1] - offsets[id];
    if (!(flags[id] & MERGEABLE) || size > 3 || size !== characterSize(bytes[offsets[id]])) continue;
    if (!isUtf8(bytes.subarray(offsets[id], offsets[id + 1])) || highestRank(lineage, id) >= firstUse[id]) continue;
    const codePoint = codePointAt(bytes, offsets[id]);
    characters[2 * codePoint] = id;
    characters[2 * codePoint + 1] = highestRank(lineage, id);
  }
  return characters;
}
