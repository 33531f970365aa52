import type { Count } from '../api/count';
import { methodBody } from '../api/method-body';
import { resolveLimits } from '../limits';
import { BACKEND, type Model } from '../models/model';
import { CommandError } from './failure';
import type { InputFlags, Prompt } from './prompts';

type Counted = Pick<Count, 'promptTokens' | 'tokens'>;

/** Counts a text or a request, and keeps the ids of each prompt. */
export function counterOf(model: Model, flags: InputFlags) {
  const { addSpecialTokens, trustRequestChatTemplate = false } = flags;
  const policy = { limits: resolveLimits(flags.limit), trustRequestChatTemplate };
  return async (prompt: Prompt): Promise<Counted> => {
    if (typeof prompt === 'string') {
      const ids = await model.encode(prompt, { addSpecialTokens });
      return { promptTokens: ids.length, tokens: [ids] };
    }
    // `model.count` does the same, but keeps the ids to itself.
    const input = { api: prompt.api, body: methodBody(prompt.json), keepTokens: true };
    return model[BACKEND].run({ name: 'count', input, policy }, { workers: 0, size: input.body.bytes.length });
  };
}

export function idsOf({ tokens }: Counted) {
  if (tokens) return tokens;
  throw new CommandError('The pairs of a query and its documents can only be counted. Use count.');
}
