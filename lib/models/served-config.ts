import type { ModelFiles } from '../files';
import { hasMistralWeights, usesMistralTokenizer } from '../tokenizer/files';
import { languageModel } from './config-class';
import { type Config, readConfig } from './config-file';

/** vLLM's length for a params.json that states none, and has no config.json beside it. */
const MISTRAL_LENGTH = 128_000;

/** A copy of a Mistral model's small files has no weights to go by. */
export function usesMistralConfig({ names }: ModelFiles) {
  if (!names.includes('params.json')) return false;
  return hasMistralWeights(names) || (!names.includes('config.json') && usesMistralTokenizer(names));
}

/** config.json, or for weights in Mistral's format params.json, in the terms of config.json. */
export function servedConfig(files: ModelFiles, config: Config): Config {
  if (!usesMistralConfig(files) || !files.contents['params.json']) return config;
  const params = readConfig(files, 'params.json');
  const length = params.max_position_embeddings ?? languageModel(config).text.max_position_embeddings ?? MISTRAL_LENGTH;
  const own = { max_seq_len: length, ...params, max_position_embeddings: length, model_type: undefined };
  if (params.multimodal || params.vision_encoder) return own;
  return { ...config, text_config: undefined, ...own, ...(Boolean(params.yarn) && { rope_scaling: { type: 'yarn' } }) };
}
