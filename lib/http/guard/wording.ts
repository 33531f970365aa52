// Agents match these words with patterns, and compact their history or ask for less. Change none without trying them.
import type { Count } from '../../api/count';
import { invalidRequest, TokenizeError } from '../../errors';
import type { GuardedRoute } from '../route';

export interface Wording {
  /** The prompt leaves no room. */
  prompt(count: Count, limit: number): TokenizeError;
  /** The prompt fits, but not with the completion. */
  completion(count: Count, limit: number): TokenizeError;
}

const exceeded = (message: string, param: string) => new TokenizeError('context_length_exceeded', message, param);
const sizeOf = ({ gap, longestPrompt }: Count) => `${gap ? 'at least ' : ''}${longestPrompt}`;
const contextIs = (limit: number) => `This model's maximum context length is ${limit} tokens`;

const anthropic = (param: string): Wording => ({
  // A prompt that fills the context is one token too long.
  prompt: ({ longestPrompt }, limit) =>
    exceeded(`prompt is too long: ${longestPrompt} tokens > ${Math.min(limit, longestPrompt - 1)} maximum`, param),
  completion: ({ longestPrompt, completionTokens }, limit) =>
    exceeded(
      `input length and \`max_tokens\` exceed context limit: ${longestPrompt} + ${completionTokens} > ${limit}`,
      param,
    ),
});

const openAi = (param: string): Wording => ({
  prompt(count, limit) {
    const what = count.completions > 0 ? 'the prompt' : 'an input';
    const why = count.longestPrompt === limit ? ', which leaves none for the completion' : '';
    return exceeded(
      `The prompt is too long. ${contextIs(limit)}, but ${what} has ${sizeOf(count)}${why}. Shorten it.`,
      param,
    );
  },
  completion(count, limit) {
    const { longestPrompt, completionField: field } = count;
    const completion = count.completionTokens ?? 0;
    // No shorter history would help, so this has neither the code nor the words on which an agent compacts.
    if (completion > limit) {
      const advice = `Ask for at most ${limit - longestPrompt}.`;
      return invalidRequest(`${field} is ${completion}, but this model has ${limit} tokens in all. ${advice}`, field);
    }
    const needs = `${longestPrompt + completion}: ${sizeOf(count)} for the prompt and ${completion} for the completion`;
    return exceeded(
      `${contextIs(limit)}, but the request needs ${needs}. Lower ${field}, or shorten the prompt.`,
      param,
    );
  },
});

export const wordingOf = ({ api, param }: GuardedRoute) => (api === 'messages' ? anthropic : openAi)(param);
