import { isRecord } from '../../options';
import { type AddedToken, addedToken } from '../definition';
import type { TokenizerClass } from './classes';

type Config = Record<string, unknown>;

export interface SpecialTokens {
  /** Such as `eos_token`, in the order in which the missing ones get their ids. */
  named: Record<string, AddedToken>;
  extra: AddedToken[];
  /** Whether `extra` is tokenizer_config.json's own list, which replaces any that the class or a file would give. */
  listsExtra: boolean;
}

const STANDARD_NAMES = ['bos', 'eos', 'unk', 'sep', 'pad', 'cls', 'mask'].map((name) => `${name}_token`);

/** A token is saved as its text, which makes it special, or as an object with its text and any of its flags. */
export function readToken(saved: unknown, isSpecial = false): AddedToken | undefined {
  if (typeof saved === 'string') return addedToken(saved);
  if (!isRecord(saved) || typeof saved.content !== 'string') return undefined;
  const special = isSpecial || saved.special === true;
  return {
    content: saved.content,
    single_word: saved.single_word === true,
    lstrip: saved.lstrip === true,
    rstrip: saved.rstrip === true,
    normalized: typeof saved.normalized === 'boolean' ? saved.normalized : !special,
    special,
  };
}

const members = (value: unknown) => (isRecord(value) ? value : {});
const listed = (value: unknown, isSpecial: boolean) =>
  Array.isArray(value) ? value.flatMap((saved) => readToken(saved, isSpecial) ?? []) : [];

function namedTokens(config: Config, tokenMap: Config, defaults: Config) {
  const saved = {
    ...Object.fromEntries(STANDARD_NAMES.map((name) => [name, null])),
    ...defaults,
    ...Object.fromEntries(Object.entries({ ...config, ...tokenMap }).filter(([key]) => key.endsWith('_token'))),
    ...members(config.model_specific_special_tokens),
    ...members(config.extra_special_tokens),
    ...members(tokenMap.extra_special_tokens),
  };
  const named: SpecialTokens['named'] = {};
  for (const [name, value] of Object.entries(saved)) {
    // A class's flags for a token hold for any text that the config gives it.
    const token = readToken(typeof value === 'string' ? { ...members(defaults[name]), content: value } : value, true);
    if (token) named[name] = token;
  }
  return named;
}

/** Undefined if the config has no list under either name. Beside named extra tokens, its list is only a default. */
function extraInConfig({ extra_special_tokens: current, additional_special_tokens: older }: Config) {
  if (Object.keys(members(current)).length > 0) return undefined;
  const isList = Array.isArray(current) && (current.length > 0 || older === undefined);
  return isList ? current : older;
}

/** `tokenMap` is special_tokens_map.json, or empty where transformers does not read it. */
export function readSpecialTokens(
  config: Config,
  tokenMap: Config,
  defaults?: Pick<TokenizerClass, 'named' | 'extra'>,
): SpecialTokens {
  const inConfig = extraInConfig(config);
  const listsExtra = inConfig !== undefined || Array.isArray(tokenMap.extra_special_tokens);
  // T5's are numbered, and the config may want fewer.
  const ofClass = defaults?.extra.slice(0, typeof config.extra_ids === 'number' ? config.extra_ids : undefined);
  return {
    named: namedTokens(config, tokenMap, defaults?.named ?? {}),
    extra: listsExtra
      ? [...listed(inConfig, false), ...listed(tokenMap.extra_special_tokens, true)]
      : listed(tokenMap.additional_special_tokens ?? config.additional_special_tokens ?? ofClass, true),
    listsExtra,
  };
}
