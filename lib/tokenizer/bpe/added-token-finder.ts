import { sharedArray, sharedCopy } from '../shared-array';
import type { ResolvedToken } from './added-tokens';
import { ABSENT, PairTable } from './pair-table';
import { includes, UNICODE } from './unicode';
import { requires } from './unsupported';
import { type Bytes, characterSize, codePointAt, lastCharacterStart } from './utf8';

/** Added tokens as a trie over bytes. */
export interface AddedTokenTrie {
  /** By two bytes, read as a little-endian number: a bit for each at which a token may begin. Null without tokens. */
  openings: Uint8Array | null;
  /** The byte that every token begins with, or -1. */
  lead: number;
  /** From node and byte to node. */
  edges: Int32Array;
  /** For each node: the id of the token that ends there, above its LEFT and RIGHT flags, or NO_TOKEN. */
  endings: Int32Array;
}

const ROOT = 0;
const NO_TOKEN = -1;
const LEFT = 1;
const RIGHT = 2;
/** Bytes to scan between two native searches, which keeps text that is full of the lead byte fast. */
const NEARBY = 64;

export function buildTrie(tokens: ResolvedToken[]): AddedTokenTrie {
  const patterns = tokens.map(({ pattern }) => Buffer.from(pattern));
  const edges = PairTable.withRoomFor(patterns.reduce((sum, { length }) => sum + length, 0));
  const endings = [NO_TOKEN];
  tokens.forEach(({ id, lstrip, rstrip }, index) => {
    let node = ROOT;
    for (const byte of patterns[index]) {
      if (edges.get(node, byte) === ABSENT) edges.set(node, byte, endings.push(NO_TOKEN) - 1);
      node = edges.get(node, byte);
    }
    requires(endings.length < ABSENT, 'fewer added tokens');
    endings[node] = (id << 2) | (lstrip ? LEFT : 0) | (rstrip ? RIGHT : 0);
  });
  const lead = new Set(patterns.map(([first]) => first)).size === 1 ? patterns[0][0] : -1;
  const openings = tokens.length > 0 ? findOpenings(edges, endings) : null;
  return { openings, lead, edges: edges.slots, endings: sharedCopy(Int32Array, endings) };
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

/** The first place where a token may begin, or one past the end. Four bytes a round: a third of the time of one. */
function nextOpening(view: DataView, openings: Uint8Array, start: number, end: number) {
  for (let at = start | 0; at < end; at = (at + 4) | 0) {
    const four = view.getInt32(at, true);
    const found = openings[four & 0xffff] | (openings[four >>> 16] << 2);
    if (found !== 0) return at + 31 - Math.clz32(found & -found);
  }
  return end;
}

/** A native search, which saves a twentieth of the time for plain text. A copy of the byte stops it at `end`. */
function nextByte(bytes: Buffer, byte: number, start: number, end: number) {
  const beyond = bytes[end];
  bytes[end] = byte;
  const found = bytes.indexOf(byte, start);
  bytes[end] = beyond;
  return found;
}

/** Finds the leftmost, longest added token. The match is left in its fields, with any white space that it strips. */
export class AddedTokenFinder {
  id = 0;
  start = 0;
  end = 0;
  private readonly edges: PairTable;

  constructor(private readonly trie: AddedTokenTrie) {
    this.edges = new PairTable(trie.edges);
  }

  find({ bytes, view }: Bytes, start: number, end: number) {
    const { openings, lead } = this.trie;
    if (!openings) return false;
    for (let at = start; ; at++) {
      const near = lead < 0 ? end : Math.min(end, at + NEARBY);
      at = nextOpening(view, openings, at, near);
      if (at === near && near < end) at = nextByte(bytes, lead, near, end);
      if (at >= end) return false;
      const ending = this.matchAt(bytes, at, end);
      if (ending === NO_TOKEN) continue;
      this.id = ending >> 2;
      this.start = ending & LEFT ? skipSpaceBack(bytes, start, at) : at;
      if (ending & RIGHT) this.end = skipSpace(bytes, this.end, end);
      return true;
    }
  }

  private matchAt(bytes: Uint8Array, at: number, end: number) {
    const { edges } = this;
    const { endings } = this.trie;
    let longest = NO_TOKEN;
    for (let node = ROOT; at < end; ) {
      node = edges.get(node, bytes[at++]);
      if (node === ABSENT) break;
      if (endings[node] === NO_TOKEN) continue;
      longest = endings[node];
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
