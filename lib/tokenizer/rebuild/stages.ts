import { isRecord } from '../../options';
import { type AddedToken, type Definition, flatten } from '../definition';
import { stringAt, type TokenizerSpec } from '../spec';
import type { RebuildPlan } from './plan';

/**
 * Fills in a part of a class's `stages`. `{ by: option, absent: …, true: … }` there is a choice by that option,
 * and a string such as `{eos_token}` is a blank.
 */
function fill(part: unknown, options: Record<string, unknown>, blank: (name: string) => unknown): unknown {
  const within = (member: unknown) => fill(member, options, blank);
  if (typeof part === 'string') return /^\{\w+\}$/.test(part) ? blank(part.slice(1, -1)) : part;
  if (Array.isArray(part)) return part.map(within);
  if (!isRecord(part)) return part;
  if (typeof part.by !== 'string') return Object.fromEntries(Object.entries(part).map(within) as string[][]);
  const chosen = String(options[part.by]);
  return within(Object.hasOwn(part, chosen) ? part[chosen] : part.absent);
}

function vocabularyOf({ definition, lists }: TokenizerSpec): [string, number][] {
  if (lists) return lists.ids.map((id, at) => [stringAt(lists.pieces, at), id]);
  const { vocab } = definition.model;
  return Array.isArray(vocab) ? vocab.map(([piece], id) => [piece, id]) : Object.entries(vocab);
}

function idsOf(spec: TokenizerSpec, added: AddedToken[]) {
  const vocabulary = vocabularyOf(spec);
  const ids = new Map(vocabulary);
  let nextId = vocabulary.length;
  for (const { content } of added) if (!ids.has(content)) ids.set(content, nextId++);
  return ids;
}

/** A class's stages, for this model's options, tokens and file. */
export function fillStages(stages: object, spec: TokenizerSpec, added: AddedToken[], plan: RebuildPlan) {
  const { named, options } = plan;
  const isJson = plan.vocabulary === 'tokenizer.json';
  const postProcessor = isJson ? spec.definition.post_processor : null;
  const charsmap = flatten(spec.definition.normalizer).find(({ type }) => type === 'Precompiled')?.precompiled_charsmap;
  // Beside a tokenizer.json, transformers ignores these two options.
  const adds = (name: string) => (isJson ? undefined : name in named && options[`add_${name}`]);
  const facts = {
    ...options,
    add_bos_token: adds('bos_token'),
    add_eos_token: adds('eos_token'),
    has_charsmap: Boolean(charsmap),
    has_post_processor: Boolean(postProcessor),
  };

  let ids: Map<string, number> | undefined;
  function blank(name: string) {
    if (name === 'charsmap') return charsmap;
    if (name === 'post_processor') return postProcessor;
    if (!name.endsWith('_id')) return named[name]?.content ?? null;
    const token = name.slice(0, -'_id'.length);
    if (!named[token]) throw new Error(`its class, ${plan.className}, needs a ${token}`);
    ids ??= idsOf(spec, added);
    return ids.get(named[token].content);
  }
  return fill(stages, facts, blank) as Partial<Definition>;
}
