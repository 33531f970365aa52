import type { AddedToken } from '../definition';
import { GENERIC } from './classes';
import type { SpecialTokens } from './special-tokens';

export type SavedToken = [id: number, token: AddedToken];

/** What a model's config files ask of its tokenizer. It survives a structured clone. */
export interface RebuildPlan extends SpecialTokens {
  className: string;
  /** Without config.json, the class was chosen with no regard to the model's type. */
  lacksConfig: boolean;
  /** tokenizer_config.json. */
  options: Record<string, unknown>;
  /** The file that has the vocabulary. */
  vocabulary: 'tokenizer.json' | 'tokenizer.model' | 'other';
  /** Those of added_tokens.json. Absent if the config has `added_tokens_decoder`, which takes their place. */
  olderTokens?: SavedToken[];
  /** Whether that file counts, and the cache lacks it. */
  lacksOlderTokens: boolean;
  /** vLLM adds the named tokens of an uncased sentence-transformers model once more, in lower case. */
  lowercasesNamed: boolean;
  fixesMistralSplit: boolean;
}

/** Whether the tokenizer's class puts in stages of its own. */
export const hasOwnStages = (plan?: RebuildPlan) => plan !== undefined && plan.className !== GENERIC;
