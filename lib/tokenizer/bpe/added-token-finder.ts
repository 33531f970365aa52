import { sharedArray } from '../shared-array';
import type { ResolvedToken } from './added-tokens';
import { ABSENT, PairTable } from './pair-table';
import { includes, UNICODE } from './unicode';
import { requires } from './unsupported';
import { type Bytes, characterSize, codePointAt, lastCharacterStart } from './utf8';

/** Added tokens as a trie over bytes. */
export interface AddedTokenTrie {
  /** By two bytes, read as a little-endian number: a bit for each at which a token may begin. Null without tokens. */
  openings: Uint8Array | null;
  /** From node and byte to node. The columns past 255 hold the token that ends at a node. */
  edges: Int32Array;
}

const ROOT = 0;
const ID = 256;
const STRIPS = 257;
const LEFT = 1;
const RIGHT = 2;

export function buildTrie(tokens: ResolvedToken[]): AddedTokenTrie {
  const patterns = tokens.map(({ pattern }) => Buffer.from(pattern));
  const edges = PairTable.withRoomFor(patterns.reduce((sum, { length }) => sum + length + 2, 0));
  let nodes = 1;
  tokens.forEach(({ id, lstrip, rstrip }, index) => {
    let node = ROOT;
    for (const byte of patterns[index]) {
      if (edges.get(node, byte) === ABSENT) edges.set(node, byte, nodes++);
      node = edges.get(node, byte);
    }
    requires(nodes < ABSENT, 'fewer added tokens');
    edges.set(node, ID, id);
    edges.set(node, STRIPS, (lstrip ? LEFT : 0) | (rstrip ? RIGHT : 0));
  });
  return { openings: tokens.length > 0 ? findOpenings(edges) : null, edges: edges.slots };
}

function findOpenings(edges: PairTable) {
  const openings = sharedArray(Uint8Array, 0x10000);
  for (let byte = 0; byte < 256; byte++) {
    const node = edges.get(ROOT, byte);
    if (node === ABSENT) continue;
    for (let other = 0; other < 256; other++) {
      if (edges.get(node, ID) !== ABSENT || edges.get(node, other) !== ABSENT) openings[byte | (other << 8)] |= 1;
      openings[other | (byte << 8)] |= 2;
    }
  }
  return openings;
}

/** The first place where a token may begin, or one past the end. Four bytes a round: a third of the time of one. */
function nextOpening(view: DataView, openings: Uint8Array, start: number, end: number) {
  for (let at = start | 0; at < end; at = (at + 4) | 0) {
    const four = view.getInt32(at, true);
    const found = openings[four & 0xffff] | (openings[four >>> 16] << 2);
    if (found !== 0) return at + 31 - Math.clz32(found & -found);
  }
  return end;
}

/** Finds the leftmost, longest added token. The match is left in its fields, with any white space that it strips. */
export class AddedTokenFinder {
  id = 0;
  start = 0;
  end = 0;
  private readonly edges: PairTable;
  private readonly openings: Uint8Array | null;

  constructor({ openings, edges }: AddedTokenTrie) {
    this.edges = new PairTable(edges);
    this.openings = openings;
  }

  find({ bytes, view }: Bytes, start: number, end: number) {
    const { openings } = this;
    if (!openings) return false;
    for (let at = start; ; at++) {
      at = nextOpening(view, openings, at, end);
      if (at >= end) return false;
      const node = this.matchAt(bytes, at, end);
      if (node === ROOT) continue;
      const strips = this.edges.get(node, STRIPS);
      this.id = this.edges.get(node, ID);
      this.start = strips & LEFT ? skipSpaceBack(bytes, start, at) : at;
      if (strips & RIGHT) this.end = skipSpace(bytes, this.end, end);
      return true;
    }
  }

  private matchAt(bytes: Uint8Array, at: number, end: number) {
    const { edges } = this;
    let longest = ROOT;
    for (let node = ROOT; at < end; ) {
      node = edges.get(node, bytes[at++]);
      if (node === ABSENT) break;
      if (edges.get(node, ID) === ABSENT) continue;
      longest = node;
      this.end = at;
    }
    return longest;
  }
}

const isSpaceAt = (bytes: Uint8Array, at: number) => includes(UNICODE.White_Space, codePointAt(bytes, at));

function skipSpace(bytes: Uint8Array, at: number, end: number) {
  while (at < end && isSpaceAt(bytes, at)) at += characterSize(bytes[at]);
  return at;
}

function skipSpaceBack(bytes: Uint8Array, start: number, at: number) {
  while (at > start && isSpaceAt(bytes, lastCharacterStart(bytes, start, at)))
    at = lastCharacterStart(bytes, start, at);
  return at;
}
