import { type RenderNames, writeRenderReply } from '../api/render-reply';
import { totalTokens } from '../engine';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';

export async function render(input: BodyInput & RenderNames, context: ModelContext) {
  const { request, encoded } = await encodeBody(input, context);
  const tokens = totalTokens(encoded);
  context.budget.spend(tokens);
  return { tokens, bulk: writeRenderReply(input.api, encoded, input, request.requestId) };
}
