import { isRecord } from '../options';
import type { Config } from './config-file';
import { types } from './model-types.generated.json';

/** What the class for a `model_type` adds to a config.json, as the oracle model_type_tables.py found it. */
interface ConfigClass {
  /** For a multimodal model, those of its language model. */
  defaults?: Config;
  /** Keys that the class keeps under another name. */
  aliases?: Record<string, string>;
  /** Whether only the nested config counts, even where the file leaves that out. */
  ignoresTopLevel?: boolean;
  yarnIsLongRope?: boolean;
}

const CLASSES = new Map<unknown, ConfigClass>(Object.entries(types));

const TEXT_CONFIG_KEYS = ['text_config', 'llm_config', 'language_config', 'thinker_config', 'decoder', 'generator'];

/** Undefined for a type that neither transformers nor vLLM knows. */
export const configClass = (config: Config) => CLASSES.get(config.model_type);

/** The part of a config that describes the language model, with the class that reads it. */
export function languageModel(config: Config, outer?: ConfigClass): { text: Config; textClass?: ConfigClass } {
  const known = configClass(config);
  const textClass = known ?? outer;
  const nested = TEXT_CONFIG_KEYS.map((key) => config[key]).find(isRecord);
  if (nested) return languageModel(nested, textClass);

  const text = { ...textClass?.defaults, ...(!known?.ignoresTopLevel && config) };
  for (const [alias, key] of Object.entries(textClass?.aliases ?? {})) {
    text[key] = text[alias] ?? text[key];
    text[alias] = text[key];
  }
  return { text, textClass };
}
