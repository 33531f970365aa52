/** SentencePiece's spelling of a space. Our tables and buffers hold a plain space in its place. */
export const META_SPACE = '▁';

/** A special token's id, or the place of the first or the second text. */
export type Place = number | 'A' | 'B';

/** The stages of a `tokenizer.json`, in the terms of our engine. */
export interface Pipeline {
  /** Otherwise SentencePiece-style: the alphabet is characters, with bytes as the fallback. */
  byteLevel: boolean;
  nfc: boolean;
  /** The normalizer puts a space before each stretch between added tokens. */
  prependsSpace: boolean;
  /** The normalizer respells spaces, and does so in normalized added tokens too. */
  normalizesSpaces: boolean;
  /** Which stretches the pre-tokenizer makes begin with a space. */
  ensuresSpace: 'always' | 'first' | 'never';
  patterns: string[];
  ignoreMerges: boolean;
  prefixIds: number[];
  suffixIds: number[];
  pairTemplate: Place[];
  /** One for each post-processor that trims spaces from offsets. */
  trims: { keepsFirstSpace: boolean }[];
  /** Leading spaces that decoding drops. */
  strippedSpaces: number;
}
