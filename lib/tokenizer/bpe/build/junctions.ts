import { sharedArray } from '../../shared-array';
import { bitOf, FILTER_BITS, type Junctions } from '../tables/junctions';
import { ABSENT } from '../tables/pair-table';
import type { Vocabulary } from '../tables/vocabulary';
import { characterSize, codePointAt, isContinuation, lastCharacterStart } from '../utf8';
import type { Merge } from './merge-list';

export function findJunctions(merges: Merge[], { bytes, offsets }: Vocabulary): Junctions {
  const separable = sharedArray(Uint8Array, 0x10000);
  for (let pair = 0; pair < separable.length; pair++) separable[pair] = isContinuation(pair & 0xff) ? 0 : 1;
  const joined = sharedArray(Int32Array, 1 << (FILTER_BITS - 5));
  const splitsBefore = sharedArray(Int32Array, 0x10000).fill(ABSENT);
  const splitsAfter = sharedArray(Int32Array, 0x10000).fill(ABSENT);

  merges.forEach(({ left, right, rank }) => {
    const head = offsets[right];
    if (isContinuation(bytes[head])) return;
    const tail = lastCharacterStart(bytes, offsets[left], offsets[left + 1]);
    const pair = (bytes[offsets[left + 1] - 1] << 8) | bytes[head];
    const isTailPartial = isContinuation(bytes[tail]);
    const isHeadPartial = head + characterSize(bytes[head]) > offsets[right + 1];
    separable[pair] = 0;
    if (isTailPartial) splitsBefore[pair] = Math.min(splitsBefore[pair], rank);
    if (isHeadPartial) splitsAfter[pair] = Math.min(splitsAfter[pair], rank);
    if (isTailPartial || isHeadPartial) return;
    const bit = bitOf(codePointAt(bytes, tail), codePointAt(bytes, head));
    joined[bit >> 5] |= 1 << bit;
  });
  return { separable, joined, splitsBefore, splitsAfter };
}
