import type { Limits } from '../limits';
import { BOOLEAN, COUNT, FUNCTION, OBJECT, oneOf, POSITIVE_INTEGER, rule, TEXT } from '../options';
import type { DescribeSettings } from './describe';
import type { ReadOptions } from './source';
import { TOKENIZER_MODE } from './tokenizer-mode';

export interface ModelSettings extends DescribeSettings {
  /** For the model's own methods. Requests go by the limits of their router or guard. */
  limits?: Partial<Limits>;
  /** Threads for loading and for large inputs to the model's own methods. With 0, all runs on the calling thread. */
  workers?: number;
}

export type LoadSettings = ModelSettings & ReadOptions;

export const CONTENT_FORMATS = ['auto', 'string', 'openai'];

export const MODEL_RULES = {
  maxModelLen: POSITIVE_INTEGER,
  chatTemplate: TEXT,
  chatTemplateKwargs: OBJECT,
  contentFormat: oneOf(CONTENT_FORMATS),
  mmProcessorKwargs: OBJECT,
  rebuildTokenizer: BOOLEAN,
  tokenizerMode: TOKENIZER_MODE,
  limits: OBJECT,
  workers: COUNT,
};

export const LOAD_RULES = {
  ...MODEL_RULES,
  revision: TEXT,
  onProgress: FUNCTION,
  signal: rule('an AbortSignal', (value) => value instanceof AbortSignal),
};
