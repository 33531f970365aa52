import type { Count } from '../../api/count';
import type { ErrorCode, TokenizeError } from '../../errors';

/** What the guard leaves in `res.locals.tokenCount`. */
export type TokenCount = Counted | Uncounted;

export interface Counted {
  counted: true;
  model: string | undefined;
  /** Of all prompts, where a request has several. */
  promptTokens: number;
  /** What the forwarded request allows each completion, or null if it does not say. */
  completionTokens: number | null;
  /** How many are asked for: `n` times the prompts. */
  completions: number;
  maxModelLen: number | null;
  /** With `keepTokens`: the ids of one prompt after the other. */
  tokens?: Uint32Array;
}

export interface Uncounted {
  counted: false;
  reason: ErrorCode;
  message: string;
  /** The tokens of all that could be counted. The model's server finds no fewer. */
  atLeast?: number;
}

export function counted(
  count: Count,
  model: string | undefined,
  maxModelLen: number | null,
  lowered?: number,
): Counted {
  const { promptTokens, completions } = count;
  const completionTokens = lowered ?? count.completionTokens;
  const facts: Counted = { counted: true, model, promptTokens, completionTokens, completions, maxModelLen };
  if (!count.tokens) return facts;
  const tokens = new Uint32Array(promptTokens);
  let at = 0;
  for (const ids of count.tokens) {
    tokens.set(ids, at);
    at += ids.length;
  }
  return { ...facts, tokens };
}

export const uncounted = ({ code, message }: Pick<TokenizeError, 'code' | 'message'>, atLeast?: number): Uncounted => ({
  counted: false,
  reason: code,
  message,
  ...(atLeast !== undefined && { atLeast }),
});
