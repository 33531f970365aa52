import type { Budget } from '../budget';
import { TokenizeError } from '../errors';
import { readString } from './body/strings';
import { type JsonBody, spanOf } from './json-body';
import { readRequest } from './read-request';
import type { Api, Policy } from './request';

/** A shorter prompt gains less than a second look at the body costs. */
const SHORTEST = 4096;
const SPACE = 0x20;
const EMPTY = Buffer.from('""');

/**
 * Reads a request for one long text, whose bytes go to the encoder without ever being a string. That saves an eighth of
 * such a request. The request is read as if its prompt were empty. For any other body, valid or not, it gives undefined.
 */
export function readLongPrompt(api: Api, body: JsonBody, policy: Policy, budget: Budget) {
  const span = api === 'tokenize' && spanOf(body, 'prompt', budget);
  if (!span || span.end - span.start < SHORTEST || spanOf(body, 'messages', budget)) return undefined;
  const { bytes } = body;
  const text = readString(bytes.subarray(bytes[span.start] === SPACE ? span.start + 1 : span.start, span.end));
  if (!text) return undefined;
  const rest = { bytes: Buffer.concat([bytes.subarray(0, span.start), EMPTY, bytes.subarray(span.end)]) };
  try {
    return { request: readRequest(api, rest, policy, budget), text };
  } catch (error) {
    // Only the whole body tells where its fault is.
    if (error instanceof TokenizeError) return undefined;
    throw error;
  }
}
