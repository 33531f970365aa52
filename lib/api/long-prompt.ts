import type { Budget } from '../budget';
import { readString } from './body/strings';
import { type JsonBody, spanOf, takeMember } from './json-body';
import { readRequest } from './read-request';
import type { Api, Policy } from './request';

/** A shorter prompt gains nothing. */
const SHORTEST = 2048;

const readIfLong = (bytes: Buffer, start: number, end: number) =>
  end - start < SHORTEST ? undefined : readString(bytes.subarray(start, end));

/**
 * Reads a request for one long text, whose bytes go to the encoder without ever being a string. That saves an eighth of
 * such a request. The request is read as if its prompt were empty. For any other body it gives undefined.
 */
export function readLongPrompt(api: Api, body: JsonBody, policy: Policy, budget: Budget) {
  if (api !== 'tokenize' || spanOf(body, 'messages', budget)) return undefined;
  const prompt = takeMember(body, 'prompt', '""', readIfLong, budget);
  return prompt && { request: readRequest(api, prompt.rest, policy, budget), text: prompt.taken };
}
