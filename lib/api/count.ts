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

/** `prompts` has the ids of each of the request's prompts. */
export function countOf(
  { completionTokens, completionField, n }: Pick<EncodeRequest, 'completionTokens' | 'completionField' | 'n'>,
  prompts: Uint32Array[],
  keepTokens = false,
): Count {
  return {
    promptTokens: prompts.reduce((sum, ids) => sum + ids.length, 0),
    longestPrompt: prompts.reduce((longest, ids) => Math.max(longest, ids.length), 0),
    completionTokens,
    completionField,
    completions: completionField ? n * prompts.length : 0,
    tokens: keepTokens ? prompts : undefined,
  };
}
