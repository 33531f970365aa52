import { sharedArray, sharedCopy } from '../../shared-array';
import { requires } from '../../unsupported';
import { ABSENT, PairTable } from '../tables/pair-table';
import { type AddedTokenTrie, CONTROL, ID_SHIFT, LEFT, NO_TOKEN, RIGHT, ROOT } from '../tables/trie';
import type { ResolvedToken } from './added-tokens';

export function buildTrie(tokens: ResolvedToken[]): AddedTokenTrie {
  const patterns = tokens.map(({ pattern }) => Buffer.from(pattern));
  const edges = PairTable.withRoomFor(patterns.reduce((sum, { length }) => sum + length, 0));
  const endings = [NO_TOKEN];
  const onward = [-1];
  tokens.forEach(({ id, lstrip, rstrip, special }, index) => {
    let node = ROOT;
    for (const byte of patterns[index]) {
      if (edges.get(node, byte) === ABSENT) {
        if (node === endings.length - 1) onward[node] = byte;
        edges.set(node, byte, endings.push(NO_TOKEN) - 1);
        onward.push(-1);
      }
      node = edges.get(node, byte);
    }
    requires(endings.length < ABSENT, 'fewer added tokens');
    endings[node] = (id << ID_SHIFT) | (special ? CONTROL : 0) | (lstrip ? LEFT : 0) | (rstrip ? RIGHT : 0);
  });
  const lead = new Set(patterns.map(([first]) => first)).size === 1 ? patterns[0][0] : -1;
  const openings = tokens.length > 0 ? findOpenings(edges, endings) : null;
  return {
    openings,
    lead,
    edges: edges.slots,
    onward: sharedCopy(Int16Array, onward),
    endings: sharedCopy(Int32Array, endings),
  };
}

function findOpenings(edges: PairTable, endings: number[]) {
  const openings = sharedArray(Uint8Array, 0x10000);
  for (let byte = 0; byte < 256; byte++) {
    const node = edges.get(ROOT, byte);
    if (node === ABSENT) continue;
    for (let other = 0; other < 256; other++) {
      if (endings[node] !== NO_TOKEN || edges.get(node, other) !== ABSENT) openings[byte | (other << 8)] |= 1;
      openings[other | (byte << 8)] |= 2;
    }
  }
  return openings;
}
