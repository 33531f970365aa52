import type { TokenizerSource } from '../source';
import type { TokenizerSpec } from '../spec';

/** One way in which models ship their tokenizer. */
export interface TokenizerFormat {
  /** The files to read, of all that a model has. Empty if it does not ship this format. */
  filesAmong(names: string[]): string[];
  /** Throws an error whose message says what is wrong with the files. */
  read(source: TokenizerSource): TokenizerSpec | Promise<TokenizerSpec>;
}

/** For a format whose files have fixed names. */
export const allOf =
  (...needed: string[]) =>
  (names: string[]) =>
    needed.every((name) => names.includes(name)) ? needed : [];
