import { isRecord } from '../options';
import type { Config } from './config-file';

const LOCAL_PATH_KEY = /(_file|_path|_dir)$/;

function withPlainTokens(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlainTokens);
  if (!isRecord(value)) return value;
  if (typeof value.content === 'string') return value.content;
  const shown = Object.entries(value).filter(([key]) => !LOCAL_PATH_KEY.test(key));
  return Object.fromEntries(shown.map(([key, member]) => [key, withPlainTokens(member)]));
}

/** The reply of GET /tokenizer_info. */
export function tokenizerInfo(tokenizerConfig: Config, specialTokens: Config, template: string | null): Config {
  const { chat_template: _, tokenizer_class: name, ...rest } = tokenizerConfig;
  return {
    tokenizer_class: typeof name === 'string' ? name : 'PreTrainedTokenizerFast',
    ...(withPlainTokens(rest) as Config),
    ...specialTokens,
    ...(template !== null && { chat_template: template }),
  };
}
