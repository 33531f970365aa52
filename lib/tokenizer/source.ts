import type { ModelFiles } from '../files';
import type { RebuildPlan } from './rebuild/plan';

/** A model's files, and how to make its tokenizer of them. It survives a structured clone. */
export interface TokenizerSource extends ModelFiles {
  /** vLLM's tokenizer mode, never `auto`. By default `hf`. */
  mode?: string;
  tokenizerConfig?: Record<string, unknown>;
  /** Whether the tokenizer's class puts in stages of its own. */
  isRebuilt?: boolean;
  /** Without one, the file runs as it is written. */
  plan?: RebuildPlan;
}
