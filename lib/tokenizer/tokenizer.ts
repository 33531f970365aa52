/** Ours, or Hugging Face's Rust library for every pipeline that ours does not implement. */
export type Engine = 'bpe' | 'general';

export type Offsets = [start: number, end: number][];

export interface Tokenizer {
  encode(text: string, addSpecialTokens: boolean): Uint32Array | Promise<Uint32Array>;
  /** Ids that the tokenizer lacks decode to nothing. */
  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean): string | Promise<string>;
  /** The raw vocabulary entry, such as `Ġhello`. */
  piece(id: number): string | undefined;
  /** The size of that entry in bytes, without making a string; -1 for an id that the tokenizer lacks. */
  pieceLength(id: number): number;
}
