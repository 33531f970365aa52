// Parts of a `tokenizer.json`, for the formats that have none.
import type { AddedToken, Definition, Stage } from '../definition';

export const bpeModel = (settings: object = {}): Definition['model'] => ({
  type: 'BPE',
  vocab: {},
  merges: [],
  ...settings,
});

export const byteLevel = (usesRegex: boolean): Stage => ({
  type: 'ByteLevel',
  add_prefix_space: false,
  trim_offsets: false,
  use_regex: usesRegex,
});

export const split = (Regex: string): Stage => ({
  type: 'Split',
  pattern: { Regex },
  behavior: 'Isolated',
  invert: false,
});

/** How tiktoken encodes: a word that is in the vocabulary is not merged. */
export const tiktokenDefinition = (pattern: string, added: AddedToken[]): Definition => ({
  added_tokens: added,
  pre_tokenizer: { type: 'Sequence', pretokenizers: [split(pattern), byteLevel(false)] },
  decoder: byteLevel(false),
  model: bpeModel({ ignore_merges: true }),
});

/** The post-processor that puts one token first. */
export function beginningWith(token: string, id: number): Stage {
  const part = (name: string) => [{ SpecialToken: { id: token, type_id: 0 } }, { Sequence: { id: name, type_id: 0 } }];
  return {
    type: 'TemplateProcessing',
    single: part('A'),
    pair: [...part('A'), ...part('B')],
    special_tokens: { [token]: { id: token, ids: [id], tokens: [token] } },
  };
}
