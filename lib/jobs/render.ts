import { type RenderNames, writeRenderReply } from '../api/render-reply';
import { totalTokens } from '../engine';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';

export async function render(input: BodyInput & RenderNames, context: ModelContext) {
  const { encoded } = await encodeBody(input, context);
  return { tokens: totalTokens(encoded), bulk: writeRenderReply(input.api, encoded, input) };
}
