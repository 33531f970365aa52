import type { EncodeRequest } from '../api';
import { type Count, countOf, countOfLengths, withGap } from '../api/count';
import { blame } from '../api/reading';
import { isChat, type Prompt } from '../engine';
import { TokenizeError } from '../errors';
import type { ModelContext } from './context';
import { encodePrompts } from './encode-body';
import { countPairs, withPoolingCase } from './pooling';

/** Two texts that meet can take more tokens than they do apart: a word at the seam is spelled anew. */
const TOKENS_PER_SEAM = 8;

/** The exact count; or, with a `gap`, a lower bound. */
export async function measure(request: EncodeRequest, context: ModelContext, keepTokens = false): Promise<Count> {
  const { gaps } = request;
  if (gaps && !gaps.restIsLowerBound) throw gaps.first;
  const pairs = request.pooling && (await countPairs(request, context));
  if (pairs) return pairs;
  const encoded = await encodePrompts(withPoolingCase(request, context), context, true).catch((error) =>
    Promise.reject(blame(error, gaps)),
  );
  const prompts = encoded.map(({ ids }) => ids);
  const gap = gaps?.first ?? encoded.find(({ gap }) => gap)?.gap;
  if (!gap) return countOf(request, prompts, keepTokens);
  const certain = prompts.map(({ length }, index) => {
    const doubtful = TOKENS_PER_SEAM * seamsIn(request.prompts[index], gaps?.count ?? 0);
    return Math.max(0, length - doubtful);
  });
  return withGap(countOfLengths(request, certain), gap);
}

/** The most places where two texts can have met, since a gap or a picture between them was left out. */
function seamsIn(prompt: Prompt, gaps: number) {
  if (!isChat(prompt)) return 0;
  let joins = 0;
  let pictures = 0;
  for (const { content } of prompt.messages) {
    if (!Array.isArray(content)) continue;
    joins += Math.max(0, content.filter((part) => part.type === 'text' && part.text).length - 1);
    pictures += content.filter(({ type }) => type === 'picture').length;
  }
  return Math.min(joins, gaps + pictures);
}

export function requireExact(count: Count) {
  if (!count.gap) return count;
  throw new TokenizeError(count.gap.code, count.gap.message, count.gap.param);
}
