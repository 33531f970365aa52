import { ABSENT, PairTable } from '../tables/pair-table';
import { type AddedTokenTrie, CONTROL, ID_SHIFT, LEFT, NO_TOKEN, RIGHT, ROOT } from '../tables/trie';
import { includes, UNICODE } from '../unicode';
import { type Bytes, characterSize, codePointAt, lastCharacterStart } from '../utf8';

/** Bytes to scan between two native searches, which keeps text that is full of the lead byte fast. */
const NEARBY = 32;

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

  find({ bytes, view }: Bytes, start: number, end: number, parsesSpecial: boolean) {
    const { openings, lead } = this.trie;
    if (!openings) return false;
    for (let at = start; ; at++) {
      const near = lead < 0 ? end : Math.min(end, at + NEARBY);
      at = nextOpening(view, openings, at, near);
      if (at === near && near < end) at = nextByte(bytes, lead, near, end);
      if (at >= end) return false;
      const ending = this.matchAt(bytes, at, end);
      if (ending === NO_TOKEN) continue;
      if (ending & CONTROL && !parsesSpecial) {
        at = this.end - 1;
        continue;
      }
      this.id = ending >> ID_SHIFT;
      this.start = ending & LEFT ? skipSpaceBack(bytes, start, at) : at;
      if (ending & RIGHT) this.end = skipSpace(bytes, this.end, end);
      return true;
    }
  }

  private matchAt(bytes: Uint8Array, at: number, end: number) {
    const { edges } = this;
    const { endings, onward } = this.trie;
    let longest = NO_TOKEN;
    for (let node = ROOT; at < end;) {
      const byte = bytes[at++];
      node = onward[node] === byte ? node + 1 : edges.get(node, byte);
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
