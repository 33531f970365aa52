import { type EncodeRequest, readRequest } from '../api';
import { fillInPrompt } from '../chat/fill-in';
import { isNeverCut, truncate } from '../engine/truncate';
import type { BodyInput, ModelContext } from './context';

/** Encodes each prompt of a request, whatever its gaps. With `partial`, a picture that cannot be counted is one more. */
export async function encodePrompts(request: EncodeRequest, { engine, budget }: ModelContext, partial = false) {
  const { addSpecialTokens, suffix, truncation } = request;
  const prompts =
    suffix === undefined
      ? request.prompts
      : request.prompts.map((prompt) => fillInPrompt(engine.model.chat, prompt, suffix));
  const encoded = await engine.encodeAll(
    prompts,
    { addSpecialTokens, offsets: request.returnOffsets, partial },
    budget,
  );
  if (!truncation || isNeverCut(prompts[0], engine)) return encoded;
  const cut = [];
  for (const each of encoded) cut.push(await truncate(each, truncation, addSpecialTokens, engine, budget));
  return cut;
}

/** Reads a body, and encodes each of its prompts exactly. */
export async function encodeBody({ api, body }: BodyInput, context: ModelContext) {
  const request = readRequest(api, body, context.policy, context.budget) as EncodeRequest;
  if (request.gaps) throw request.gaps.first;
  return { request, encoded: await encodePrompts(request, context) };
}
