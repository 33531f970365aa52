import type { ModelFiles } from '../files';
import { type Config, readConfig, readText } from './config-file';

export const SENTENCE_CONFIGS = ['bert', 'roberta', 'distilbert', 'camembert', 'albert', 'xlm-roberta', 'xlnet'].map(
  (family) => `sentence_${family}_config.json`,
);

/** The settings of a sentence-transformers model. vLLM heeds them only if they state a length. */
export function sentenceConfig(files: ModelFiles): Config {
  const config = SENTENCE_CONFIGS.map((name) => readConfig(files, name)).find((it) => Object.keys(it).length > 0);
  return config && 'max_seq_length' in config ? config : {};
}

export const hasPoolingModule = (files: ModelFiles) =>
  'modules.json' in files.contents && /"sentence_transformers\.[\w.]+\.Pooling"/.test(readText(files, 'modules.json'));
