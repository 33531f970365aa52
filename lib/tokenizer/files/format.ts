import type { ModelFiles } from '../../files';
import type { TokenizerSpec } from '../spec';

/** One way in which models ship their tokenizer. */
export interface TokenizerFormat {
  /** Its files, as a message names them. */
  name: string;
  detect(files: ModelFiles): boolean;
  /** Throws an error whose message says what is wrong with the files. */
  read(files: ModelFiles): TokenizerSpec | Promise<TokenizerSpec>;
}
