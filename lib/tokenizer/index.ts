import { BpeTokenizer } from './bpe/run/bpe-tokenizer';
import { GeneralTokenizer } from './general/general-tokenizer';
import type { TokenizerData } from './prepare';
import type { Tokenizer } from './tokenizer';

export type { TokenizerData } from './prepare';
export { asDataView } from './shared-array';
export * from './tokenizer';

export const openTokenizer = (data: TokenizerData): Tokenizer =>
  data.engine === 'bpe' ? new BpeTokenizer(data.tables) : new GeneralTokenizer(data.json);
