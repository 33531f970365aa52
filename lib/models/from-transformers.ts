import { checkOptions, isRecord, OBJECT } from '../options';
import { createModel } from './load';
import type { Model } from './model';
import { MODEL_RULES, type ModelSettings } from './settings';

/** A tokenizer of `@huggingface/transformers`, by its shape, so that this package never has to load that one. */
export interface TransformersTokenizer {
  _tokenizerJSON?: unknown;
  _tokenizerConfig?: unknown;
  chat_template?: unknown;
}

export interface TransformersSettings extends ModelSettings {
  /** The model's config.json, as `AutoConfig` gives it. A tokenizer lacks it, and it decides the class and the length. */
  config?: object;
}

/** Builds a model from the JSON that a transformers.js tokenizer holds. Its own encoder and templates are not used. */
export async function fromTransformers(
  tokenizer: TransformersTokenizer,
  settings: TransformersSettings = {},
): Promise<Model> {
  const { _tokenizerJSON: definition, _tokenizerConfig: options, chat_template: template } = tokenizer ?? {};
  if (!isRecord(definition) || !isRecord(options))
    throw new TypeError(
      'fromTransformers: pass the result of `await AutoTokenizer.from_pretrained(…)`, from version 4.',
    );
  const { config, ...rest } = checkOptions('fromTransformers', settings, { ...MODEL_RULES, config: OBJECT });
  // The host may have assigned the template, since transformers.js does not read chat_template.jinja.
  const saved = { ...options, chat_template: template };
  return createModel({ 'tokenizer.json': definition, 'tokenizer_config.json': saved, 'config.json': config }, rest);
}
