import { isDeepStrictEqual } from 'node:util';
import type { EncodeRequest } from '../api';
import { type Count, countOf } from '../api/count';
import type { Conversation } from '../chat';
import type { Prompt } from '../engine';
import { TokenizeError } from '../errors';
import type { ModelContext } from './context';
import { encodePrompts } from './encode-body';

/** Two texts that meet can take more tokens than they do apart: a word at the seam is spelled anew. */
const TOKENS_PER_SEAM = 8;

export const isChat = (prompt: Prompt): prompt is Conversation => typeof prompt === 'object' && 'messages' in prompt;

/** The exact count; or, with a `gap`, a lower bound. */
export async function measure(request: EncodeRequest, context: ModelContext, keepTokens = false): Promise<Count> {
  const { gaps } = request;
  if (gaps && !gaps.restIsLowerBound) throw gaps.first;
  const prompts = (await encodePrompts(request, context)).map(({ ids }) => ids);
  if (!gaps) return countOf(request, prompts, keepTokens);
  const certain = prompts.map((ids, index) => {
    const doubtful = TOKENS_PER_SEAM * Math.min(gaps.count, seamsIn(request.prompts[index]));
    return ids.subarray(doubtful);
  });
  const { code, message, param } = gaps.first;
  return { ...countOf(request, certain), gap: { code, message, param } };
}

/** The places where something may have been left out between two texts. */
function seamsIn(prompt: Prompt) {
  if (!isChat(prompt)) return 0;
  return prompt.messages.reduce((sum, { content }) => {
    const parts = Array.isArray(content) ? content : [];
    return sum + parts.filter((part, at) => part.type === 'text' && parts[at - 1]?.type === 'text').length;
  }, 0);
}

export function requireExact(count: Count) {
  if (!count.gap) return count;
  throw new TokenizeError(count.gap.code, count.gap.message, count.gap.param);
}

/** Whether a chat's prompt is the same without its tools. Undefined if it has none. */
export function leavesToolsOut([prompt]: Prompt[], { engine, budget }: ModelContext) {
  if (!isChat(prompt) || !prompt.tools?.length) return undefined;
  try {
    return isDeepStrictEqual(engine.render(prompt, budget), engine.render({ ...prompt, tools: null }, budget));
  } catch (error) {
    // A template that fails without tools reads them.
    if (error instanceof TokenizeError) return false;
    throw error;
  }
}
