import { totalTokens } from '../engine';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';

export async function count(input: BodyInput, context: ModelContext) {
  const { request, encoded } = await encodeBody(input, context);
  return {
    promptTokens: totalTokens(encoded),
    longestPrompt: encoded.reduce((longest, { ids }) => Math.max(longest, ids.length), 0),
    completionTokens: request.completionTokens,
  };
}
