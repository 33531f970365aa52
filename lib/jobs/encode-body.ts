import { type EncodeRequest, readRequest } from '../api';
import type { BodyInput, ModelContext } from './context';

/** Encodes each prompt of a request, whatever its gaps. */
export function encodePrompts(request: EncodeRequest, { engine, budget }: ModelContext) {
  const options = { addSpecialTokens: request.addSpecialTokens, offsets: request.returnOffsets };
  return engine.encodeAll(request.prompts, options, budget);
}

/** Reads a body, and encodes each of its prompts exactly. */
export async function encodeBody({ api, body }: BodyInput, context: ModelContext) {
  const request = readRequest(api, body, context.policy, context.budget) as EncodeRequest;
  if (request.gaps) throw request.gaps.first;
  return { request, encoded: await encodePrompts(request, context) };
}
