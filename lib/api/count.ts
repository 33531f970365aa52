import type { IdRuns } from '../engine/runs';
import type { TokenizeError } from '../errors';
import type { EncodeRequest } from './request';

/** What a request asks of its model. */
export interface Count extends Pick<EncodeRequest, 'completionTokens' | 'completionField'> {
  /** Of all its prompts. */
  promptTokens: number;
  longestPrompt: number;
  /** `n` times the prompts; 0 on an API that generates nothing. */
  completions: number;
  /** The ids of each prompt, if they were asked for. */
  tokens?: Uint32Array[];
  /** Why a part could not be counted. The numbers of tokens are then lower bounds. */
  gap?: Pick<TokenizeError, 'code' | 'message' | 'param'>;
  /** Whether the request has tools, and its prompt is the same without them. Only if that was asked. */
  toolsLeftOut?: boolean;
}

type Asked = Pick<EncodeRequest, 'completionTokens' | 'completionField' | 'n'>;

/** `prompts` has the ids of each of the request's prompts. */
export function countOf(request: Asked, prompts: IdRuns[], keepTokens = false): Count {
  const lengths = prompts.map((ids) => ids.length);
  return { tokens: keepTokens ? prompts.map((ids) => ids.toArray()) : undefined, ...countOfLengths(request, lengths) };
}

export function countOfLengths({ completionTokens, completionField, n }: Asked, lengths: number[]): Count {
  return {
    promptTokens: lengths.reduce((sum, length) => sum + length, 0),
    longestPrompt: lengths.reduce((longest, length) => Math.max(longest, length), 0),
    completionTokens,
    completionField,
    completions: completionField ? n * lengths.length : 0,
  };
}

/** An error does not survive the way from a worker, and its fields do. */
export const withGap = (count: Count, gap: TokenizeError | undefined): Count =>
  gap ? { ...count, gap: { code: gap.code, message: gap.message, param: gap.param } } : count;
