import { methodBody } from '../api/method-body';
import { resolveLimits } from '../limits';
import { BACKEND, type Model } from '../models/model';
import type { InputFlags, Prompt } from './prompts';

/** Gives the ids of a text, or of each prompt of a request. */
export function encoderOf(model: Model, flags: InputFlags) {
  const { addSpecialTokens, trustRequestChatTemplate = false } = flags;
  const policy = { limits: resolveLimits(flags.limit), trustRequestChatTemplate };
  return async (prompt: Prompt) => {
    if (typeof prompt === 'string') return [await model.encode(prompt, { addSpecialTokens })];
    // `model.count` does the same, but keeps the ids to itself.
    const input = { api: prompt.api, body: methodBody(prompt.json), keepTokens: true };
    const placement = { workers: 0, size: input.body.bytes.length };
    return (await model[BACKEND].run({ name: 'count', input, policy }, placement)).tokens as Uint32Array[];
  };
}
