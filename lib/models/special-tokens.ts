import type { ModelFiles } from '../files';
import { isRecord } from '../options';
import { type Config, readConfig } from './config-file';

/** A token is saved as its text, or as an object with its text and flags. */
export const plainToken = (value: unknown) =>
  isRecord(value) && typeof value.content === 'string' ? value.content : value;

const members = (value: unknown) => (isRecord(value) ? Object.entries(value) : []);

/** The tokens that transformers hands to a template by name. */
export function namedSpecialTokens(files: ModelFiles, tokenizerConfig: Config): Record<string, string> {
  // Only configs from before `added_tokens_decoder` leave their tokens to special_tokens_map.json.
  const legacy = 'added_tokens_decoder' in tokenizerConfig ? {} : readConfig(files, 'special_tokens_map.json');
  const config = { ...tokenizerConfig, ...legacy };
  const named = [
    ...Object.entries(config).filter(([key]) => key.endsWith('_token')),
    ...members(config.model_specific_special_tokens),
    ...members(config.extra_special_tokens),
  ];
  const tokens: Record<string, string> = {};
  for (const [name, saved] of named) {
    const token = plainToken(saved);
    if (typeof token === 'string') tokens[name] = token;
  }
  return tokens;
}
