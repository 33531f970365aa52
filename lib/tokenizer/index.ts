import { BpeTokenizer } from './bpe/run/bpe-tokenizer';
import { GeneralTokenizer } from './general/general-tokenizer';
import { KimiTokenizer } from './kimi';
import { MistralTokenizer } from './mistral';
import type { TokenizerData } from './prepare';
import { withHabits } from './rebuild/habits';
import type { Tokenizer } from './tokenizer';

export type { TokenizerData } from './prepare';
export { asBuffer, asDataView } from './shared-array';
export * from './tokenizer';
export * from './utf8-text';

function openEngine(data: TokenizerData): Tokenizer {
  if (data.engine === 'general') return new GeneralTokenizer(data);
  const { tables, library } = data;
  if (!library) return new BpeTokenizer(tables);
  return 'mistral' in library ? new MistralTokenizer(tables, library.mistral) : new KimiTokenizer(tables, library.kimi);
}

export const openTokenizer = (data: TokenizerData) =>
  data.habits ? withHabits(openEngine(data), data.habits) : openEngine(data);
