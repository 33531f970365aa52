import type { ModelFiles } from '../files';
import type { RebuildPlan } from './rebuild/plan';

/** A model's files, and how to make its tokenizer of them. It survives a structured clone. */
export interface TokenizerSource extends ModelFiles {
  /** vLLM's tokenizer mode, never `auto`. By default `hf`. */
  mode?: string;
  /** Without one, `tokenizer.json` runs as it is written. */
  plan?: RebuildPlan;
}
