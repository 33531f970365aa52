/** Added tokens as a trie over bytes. */
export interface AddedTokenTrie {
  /** By two bytes, read as a little-endian number: bit 0 if a token may begin at the first, bit 1 at the second. Null without tokens. */
  openings: Uint8Array | null;
  /** The byte that every token begins with, or -1. */
  lead: number;
  /** From node and byte to node. */
  edges: Int32Array;
  /** For each node, the byte that leads to the node with the next number, or -1. Most of a token is such steps. */
  onward: Int16Array;
  /** For each node: the id of the token that ends there, from bit ID_SHIFT up, with its flags below; or NO_TOKEN. */
  endings: Int32Array;
}

export const ROOT = 0;
export const NO_TOKEN = -1;
export const ID_SHIFT = 3;
/** The token takes the white space on that side. */
export const LEFT = 1;
export const RIGHT = 2;
/** The token stays text where special tokens are not parsed. */
export const CONTROL = 4;
