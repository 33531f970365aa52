import type { Pooling } from '../engine/pooling';
import type { ModelFiles } from '../files';
import { type Config, readConfig } from './config-file';

const CLASSIFIER = /Classification(Model)?$/;
const EMBEDDER = /Model$|ForMaskedLM$|ColBERT|^Col[A-Z]/;
/** These write a prompt of their own around a query and its documents. */
const OWN_PROMPT = /ForRanking$/;

function scoringOf(config: Config, names: string[]): Pooling['scoring'] {
  const architecture = String([config.architectures].flat()[0]);
  if (OWN_PROMPT.test(architecture) || (config.use_pad_token ?? config.use_sep_token) === false) return 'prompt';
  if (CLASSIFIER.test(architecture)) return 'pair';
  return EMBEDDER.test(architecture) || names.includes('1_Pooling/config.json') ? 'apart' : 'pair';
}

export const describePooling = (files: ModelFiles, config: Config): Pooling => ({
  scoring: scoringOf(config, files.names),
  lowerCase: readConfig(files, 'sentence_bert_config.json').do_lower_case === true,
});
