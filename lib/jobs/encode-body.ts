import { type EncodeRequest, readRequest } from '../api';
import { readLongPrompt } from '../api/long-prompt';
import { type Encoded, isChat, type ModelEngine, type Prompt } from '../engine';
import { truncate } from '../engine/truncate';
import { TokenizeError } from '../errors';
import { uncountable } from '../refusals';
import type { Utf8Text } from '../tokenizer';
import type { BodyInput, ModelContext } from './context';

type Encodable = Omit<EncodeRequest, 'prompts'> & { prompts: (Prompt | Utf8Text)[] };

function withSuffix(prompt: Prompt | Utf8Text, suffix: string, { format }: ModelEngine) {
  if (format.fillIn && typeof prompt === 'string') return format.fillIn(prompt, suffix);
  throw uncountable(['suffix'], 'asks for a fill-in-the-middle prompt');
}

function tooManyTokens(most: number) {
  const message = `Written out, these prompts are over ${most} tokens (limits.templateOutput). Split the batch.`;
  return new TokenizeError('request_too_large', message);
}

/** Encodes each prompt of a request, whatever its gaps. With `partial`, a picture that cannot be counted is one more. */
export async function encodePrompts(request: Encodable, { engine, budget }: ModelContext, partial = false) {
  const { addSpecialTokens, suffix, truncation } = request;
  const options = { addSpecialTokens, offsets: request.returnOffsets, partial };
  const { templateOutput } = budget.limits;
  const encoded: Encoded[] = [];
  // Pictures, templates and a suffix make a prompt far longer than its bytes, and a batch multiplies that.
  let written = 0;
  for (const sent of request.prompts) {
    if (written > templateOutput) throw tooManyTokens(templateOutput);
    const prompt = suffix === undefined ? sent : withSuffix(sent, suffix, engine);
    const whole = await engine.encode(prompt, options, budget);
    if (isChat(prompt) || suffix !== undefined) written += whole.ids.length;
    const isCut = truncation && !(isChat(prompt) && engine.format.isNeverCut?.(prompt));
    encoded.push(isCut ? await truncate(whole, truncation, addSpecialTokens, engine, budget) : whole);
  }
  return encoded;
}

/** Reads a body, and encodes each of its prompts exactly. */
export async function encodeBody({ api, body }: BodyInput, context: ModelContext) {
  const long = readLongPrompt(api, body, context.policy, context.budget);
  const request = long?.request ?? readRequest(api, body, context.policy, context.budget);
  if (request.gaps) throw request.gaps.first;
  return { request, encoded: await encodePrompts(long ? { ...request, prompts: [long.text] } : request, context) };
}
