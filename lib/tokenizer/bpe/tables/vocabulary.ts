/** Every token by id, in flat arrays: token `id` lies between `offsets[id]` and `offsets[id + 1]`. */
export interface Vocabulary {
  /** The entries as the file spells them. */
  pieces: Uint8Array;
  pieceOffsets: Int32Array;
  /** What each token decodes to. */
  bytes: Uint8Array;
  offsets: Int32Array;
  flags: Uint8Array;
}

/** An entry of the BPE model that text with these very bytes can be encoded to. */
export const MERGEABLE = 1;
export const SPECIAL = 2;
/** A fallback token such as `<0xE9>`. */
export const RAW_BYTE = 4;
