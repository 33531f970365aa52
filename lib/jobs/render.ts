import { type RenderNames, writeRenderReply } from '../api/render-reply';
import { totalTokens } from '../engine';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';
import { leavesToolsOut } from './tools-left-out';

/** Beside its ids, each prompt's reply holds two names of up to a kilobyte. */
const STEPS_PER_REPLY = 100;

export async function render(input: BodyInput & RenderNames, context: ModelContext) {
  const { request, encoded } = await encodeBody(input, context);
  const tokens = totalTokens(encoded);
  context.budget.spend(tokens + STEPS_PER_REPLY * encoded.length);
  const toolsLeftOut = input.checkTools ? leavesToolsOut(request.prompts, context) : undefined;
  return { tokens, toolsLeftOut, bulk: writeRenderReply(input.api, encoded, input, request.requestId) };
}
