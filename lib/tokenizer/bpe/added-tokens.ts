import type { AddedToken, Definition } from '../definition';
import { toNfc } from './nfc';
import { ABSENT, PairTable } from './pair-table';
import { META_SPACE, type Pipeline } from './pipeline';
import { includes, UNICODE } from './unicode';
import { requires } from './unsupported';
import { characterSize, codePointAt, lastCharacterStart } from './utf8';

export interface ResolvedToken extends AddedToken {
  id: number;
  /** The content after the normalizer, which is what the Rust library matches and decodes. */
  piece: string;
  /** The piece as it stands in our buffers. */
  pattern: string;
}

/** Added tokens as a trie over bytes. */
export interface AddedTokenTrie {
  firstBytes: number[];
  /** From node and byte to node. The columns past 255 hold the token that ends at a node. */
  edges: Int32Array;
}

const ROOT = 0;
const ID = 256;
const STRIPS = 257;
const LEFT = 1;
const RIGHT = 2;

/** The Rust library ignores the ids in the file: a token takes its id from the vocabulary, or else the next one. */
export function resolveAddedTokens(definition: Definition, vocabularySize: number, pipeline: Pipeline) {
  const { added_tokens: tokens = [], model } = definition;
  requires(new Set(tokens.map(({ content }) => content)).size === tokens.length, 'distinct added tokens');
  // An rstrip token can swallow the start of the next match, which the Rust library then emits as well.
  const overlaps = tokens.some(({ rstrip }) => rstrip) && tokens.some(({ content }) => /^[\s\x85]/.test(content));
  requires(!overlaps, 'added tokens that cannot overlap');

  let nextId = vocabularySize;
  return tokens.map((token): ResolvedToken => {
    requires(token.content && token.single_word === false, 'added tokens that match anywhere');
    const id = Object.hasOwn(model.vocab, token.content) ? model.vocab[token.content] : nextId++;
    if (token.normalized) checkNormalized(token, pipeline);
    const spelled = (space: string) => (token.normalized && pipeline.prependsSpace ? space : '') + token.content;
    return { ...token, id, piece: spelled(META_SPACE), pattern: spelled(' ') };
  });
}

function checkNormalized({ content, lstrip, rstrip }: AddedToken, { byteLevel, nfc }: Pipeline) {
  requires(!nfc || toNfc(content) === content, 'added tokens in NFC');
  // Our buffers do not tell a space from its respelling, so these tokens must not either.
  const ignoresSpaces = !lstrip && !rstrip && !/[ ▁]/.test(content) && [...content].length > 1;
  requires(byteLevel || ignoresSpaces, 'normalized added tokens that ignore spaces');
}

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
  return { firstBytes: [...new Set(patterns.map(([first]) => first))], edges: edges.slots };
}

/** Finds the leftmost, longest added token. The match is left in its fields, with any white space that it strips. */
export class AddedTokenFinder {
  id = 0;
  start = 0;
  end = 0;
  private readonly edges: PairTable;
  private readonly isFirstByte = new Uint8Array(256);
  private readonly isEmpty: boolean;

  constructor({ firstBytes, edges }: AddedTokenTrie) {
    this.edges = new PairTable(edges);
    this.isEmpty = firstBytes.length === 0;
    for (const byte of firstBytes) this.isFirstByte[byte] = 1;
  }

  find(bytes: Buffer, start: number, end: number) {
    if (this.isEmpty) return false;
    const { isFirstByte } = this;
    for (let at = start; at < end; at++) {
      if (isFirstByte[bytes[at]] === 0) continue;
      const node = this.matchAt(bytes, at, end);
      if (node === ROOT) continue;
      const strips = this.edges.get(node, STRIPS);
      this.id = this.edges.get(node, ID);
      this.start = strips & LEFT ? skipSpaceBack(bytes, start, at) : at;
      if (strips & RIGHT) this.end = skipSpace(bytes, this.end, end);
      return true;
    }
    return false;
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
