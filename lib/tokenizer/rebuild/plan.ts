import type { AddedToken } from '../definition';
import type { SpecialTokens } from './special-tokens';

/** What a model's config files ask of its tokenizer. It survives a structured clone. */
export interface RebuildPlan extends SpecialTokens {
  className: string;
  /** tokenizer_config.json. */
  options: Record<string, unknown>;
  /** The file that has the vocabulary. */
  vocabulary: 'tokenizer.json' | 'tokenizer.model' | 'other';
  /** The added tokens that the config files list, by their saved ids. */
  saved: Map<number, AddedToken>;
  /** Whether those of tokenizer.json count as saved too, as they do for a config without `added_tokens_decoder`. */
  savesFileTokens: boolean;
  /** vLLM adds the named tokens of an uncased sentence-transformers model once more, in lower case. */
  lowercasesNamed: boolean;
  fixesMistralSplit: boolean;
}
