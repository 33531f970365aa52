import { isRecord } from '../options';
import { createModel } from './load';
import type { Model } from './model';
import type { ModelSettings } from './settings';

/** A tokenizer of `@huggingface/transformers`, by its shape, so that this package never has to load that one. */
export interface TransformersTokenizer {
  _tokenizerJSON?: unknown;
  _tokenizerConfig?: unknown;
  chat_template?: unknown;
}

/** Builds a model from the JSON that a transformers.js tokenizer holds. Its own encoder and templates are not used. */
export async function fromTransformers(tokenizer: TransformersTokenizer, settings?: ModelSettings): Promise<Model> {
  const { _tokenizerJSON: definition, _tokenizerConfig: config, chat_template: template } = tokenizer ?? {};
  if (!isRecord(definition) || !isRecord(config))
    throw new TypeError(
      'fromTransformers: pass the result of `await AutoTokenizer.from_pretrained(…)`, from version 4.',
    );
  // The host may have assigned the template, since transformers.js does not read chat_template.jinja.
  const files = { 'tokenizer.json': definition, 'tokenizer_config.json': { ...config, chat_template: template } };
  return createModel(files, settings);
}
