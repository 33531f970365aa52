/** Ours, or Hugging Face's Rust library for every pipeline that ours does not implement. */
export type Engine = 'bpe' | 'general';

/** The start and the end of each token in turn, in code points. */
export type Offsets = Uint32Array;

export interface Tokenizer {
  encode(text: string, addSpecialTokens: boolean): Uint32Array | Promise<Uint32Array>;
  /**
   * The text in UTF-8, which may be broken. Ids that the tokenizer lacks decode to nothing.
   * `size` is the sum of the ids' `decodedSize`.
   */
  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, size: number): Buffer | Promise<Buffer>;
  /** The bytes of text in one token; -1 for an id that the tokenizer lacks. */
  decodedSize(id: number): number;
  /** The raw vocabulary entry, such as `Ġhello`. */
  piece(id: number): string | undefined;
}
