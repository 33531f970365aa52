import type { Pooling } from '../engine/pooling';
import type { ModelFiles } from '../files';
import type { Config } from './config-file';
import { hasPoolingModule, sentenceConfig } from './sentence-config';
import { architectureOf } from './tokenizer-mode';

const CLASSIFIER = /Classification(Model)?$/;
const EMBEDDER = /Model$|ForMaskedLM$|ColBERT|^Col[A-Z]/;
/** These write a prompt of their own around a query and its documents. */
const OWN_PROMPT = /ForRanking$/;

function scoringOf(config: Config, files: ModelFiles): Pooling['scoring'] {
  const architecture = architectureOf(config);
  if (OWN_PROMPT.test(architecture) || (config.use_pad_token ?? config.use_sep_token) === false) return 'prompt';
  if (CLASSIFIER.test(architecture)) return 'pair';
  return EMBEDDER.test(architecture) || hasPoolingModule(files) ? 'apart' : 'pair';
}

export const describePooling = (files: ModelFiles, config: Config): Pooling => ({
  scoring: scoringOf(config, files),
  lowerCase: sentenceConfig(files).do_lower_case === true,
});
