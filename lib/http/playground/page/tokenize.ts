import type { DetokenizeReply } from '../../../api/types.generated';
import { call } from './api';
import { withFields } from './editor';

/** Offsets come from the slower engine, which takes about a tenth of a second for this many characters. */
const LONGEST_WITH_OFFSETS = 200_000;
/** Such as <s>, [CLS] and <|im_start|>, but not the byte <0x0A>. */
const BRACKETED = /^(?!<0x..>$)[<[].*\p{L}.*[>\]]$/u;

export interface Tokenized {
  max_model_len: number | null;
  tokens: number[];
  token_strs: string[];
  prompt: string;
  offsets?: [number, number][];
  specialIds: Set<number>;
  omitsTools: boolean;
}

/** Not every model's config lists its special tokens. They are the ones that decoding can leave out. */
async function findSpecialIds({ tokens, token_strs }: Tokenized, model: string, signal: AbortSignal) {
  const pieces = new Map<number, string>();
  for (const [at, id] of tokens.entries()) pieces.set(id, token_strs[at]);
  const candidates = [...pieces].filter(([, piece]) => BRACKETED.test(piece));
  if (candidates.length === 0) return [];
  const body = JSON.stringify({ model, tokens: candidates.map(([id]) => id), skip_special_tokens: true });
  const { prompt: kept } = await call<DetokenizeReply>('detokenize', signal, body);
  return candidates.filter(([, piece]) => !kept.includes(piece)).map(([id]) => id);
}

export async function tokenize(input: string, model: string, signal: AbortSignal): Promise<Tokenized> {
  const body = withFields(input, {
    model,
    return_tokens: true,
    return_token_strs: true,
    return_prompt: true,
    return_offsets: input.length <= LONGEST_WITH_OFFSETS,
  });
  const reply = await call<Tokenized>('tokenize', signal, body);
  const toolName: string = JSON.parse(input).tools?.[0]?.function.name ?? '';
  const omitsTools = !reply.prompt.includes(toolName);
  return { ...reply, omitsTools, specialIds: new Set(await findSpecialIds(reply, model, signal)) };
}
