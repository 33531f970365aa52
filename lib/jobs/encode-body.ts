import { type EncodeRequest, readRequest } from '../api';
import type { BodyInput, ModelContext } from './context';

/** Reads a body, and encodes each of its prompts. */
export async function encodeBody({ api, body }: BodyInput, { engine, policy, budget }: ModelContext) {
  const request = readRequest(api, body, policy) as EncodeRequest;
  const options = { addSpecialTokens: request.addSpecialTokens, offsets: request.returnOffsets };
  return { request, encoded: await engine.encodeAll(request.prompts, options, budget) };
}
