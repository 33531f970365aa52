// The playground's page is compiled with this file, so it imports nothing.

/** The tokens from `start` up to `end`. */
export interface Stretch {
  start: number;
  end: number;
}

/** What one part of a chat takes of the prompt. */
export interface Share {
  /** A message's role, or `tools`, or `template` for the role markers and all else that the format adds. */
  name: string;
  tokens: number;
  /** How a message begins, or the names of the tools. */
  excerpt?: string;
  /** Where its tokens are, perhaps with others' between them. */
  stretch?: Stretch;
}

export interface Breakdown {
  /** They add up to the prompt's tokens. */
  shares: Share[];
  /** Whether the borders between them are known to the token. */
  isExact: boolean;
}

/** All that the playground shows of one request. */
export interface Inspection {
  tokens: number[];
  /** By id. */
  pieces: Record<number, string | undefined>;
  specialIds: number[];
  /** The id of text that the vocabulary cannot spell, if the prompt has any. */
  unknownId?: number;
  prompt?: string;
  /** The start and the end of each token in turn, in code points of the prompt. */
  offsets?: number[];
  pictures: Stretch[];
  maxModelLen: number | null;
  completionTokens: number | null;
  ignoredFields: string[];
  toolsLeftOut?: boolean;
  breakdown?: Breakdown;
}
