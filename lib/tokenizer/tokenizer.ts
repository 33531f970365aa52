import type { Budget } from '../budget';

/** What Mistral's own tokenizer files say beside the vocabulary. */
export interface MistralSettings {
  file: 'tekken' | 'sentencepiece';
  /** Of the chat format: 13 for v13. */
  version: number;
  /** Set if a cache lacks Mistral's own file, without which the version is unknown. */
  missingFile?: string;
  /** In pixels: the side of the square that one token stands for, and the longest side of a picture. */
  image?: { patchSize: number; maxSize: number };
  /** From v15, the settings of a request that are written into its prompt. */
  shown?: { efforts?: { values: string[]; default: string }; jsonSchema: boolean };
}

/** Ours, or Hugging Face's Rust library for every pipeline that ours does not implement. */
export type Engine = 'bpe' | 'general';

/** Text that is encoded as if it stood alone. */
export interface TextSegment {
  text: string;
  /** With false, the spelling of a special token is ordinary text. */
  parsesSpecial: boolean;
  /** With true, no added token is found in the text, special or not. */
  literal?: boolean;
  /** Strings that join to `text`. Reading a long text that was built with `+` copies it, and reading these does not. */
  parts?: readonly string[];
}

export type TokenSegment = TextSegment | { id: number };

export interface EncodeOptions {
  /** Whether BOS and the like go around all the segments. */
  addSpecialTokens: boolean;
  offsets?: boolean;
  /** A second text, joined to the first as the post-processor joins a query and a document. Not with `offsets`. */
  pair?: string;
}

/** The start and the end of each token in turn, in code points. */
export type Offsets = Uint32Array;

export interface Encoding {
  ids: Uint32Array;
  /** Into the text that `textOf` gives for the segments. */
  offsets?: Offsets;
}

export interface DecodeOptions {
  skipSpecialTokens: boolean;
  /** The sum of the ids' `decodedSize`. */
  size: number;
}

/** What it takes to encode a text in parts, with the ids of the whole. */
export interface Cutting {
  /** A text whose special tokens are parsed may be cut before any of these. */
  tokens: string[];
  /** What `addSpecialTokens` puts around the parts. */
  prefixIds: number[];
  suffixIds: number[];
}

/** A piece is a vocabulary entry as its file spells it, such as `Ġhello`. */
export interface Tokenizer {
  /** By spelling, special or not. Absent in the general engine. */
  readonly addedTokens?: ReadonlyMap<string, number>;
  /** Absent if no cut is known to be safe. */
  readonly cutting?: Cutting;
  readonly mistral?: MistralSettings;
  encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget): Encoding | Promise<Encoding>;
  /** The text in UTF-8, which may be broken. Ids that the tokenizer lacks decode to nothing. */
  decode(ids: ArrayLike<number>, options: DecodeOptions, budget: Budget): Buffer | Promise<Buffer>;
  /** The bytes of text in one token; -1 for an id that the tokenizer lacks. */
  decodedSize(id: number): number;
  piece(id: number): string | undefined;
  /** For the few control tokens of a chat format: a search may take as long as the vocabulary is. */
  idOf(piece: string): number | undefined;
}

/** The segments as one text, with each id spelled as its piece. */
export const textOf = (segments: readonly TokenSegment[], tokenizer: Pick<Tokenizer, 'piece'>) =>
  segments.map((segment) => ('id' in segment ? (tokenizer.piece(segment.id) ?? '') : segment.text)).join('');
