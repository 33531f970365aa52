import { TokenizeError } from '../../errors';
import type { Failure } from '../error-middleware';
import type { GuardedRoute } from '../route';

const EVENTS = 'text/event-stream';

/**
 * Tells a Responses client that wants only events of an over-long prompt by a stream that fails at once. Codex compacts
 * its history on that, and takes a 400 for an error like any other. OpenAI's SDKs accept JSON, and get the 400.
 */
export function refusedInStream({ exchange, thrown }: Failure, { api }: GuardedRoute) {
  if (api !== 'responses' || !(thrown instanceof TokenizeError) || thrown.code !== 'context_length_exceeded')
    return false;
  if (exchange.req.accepts('json', EVENTS) !== EVENTS) return false;
  const { code, message } = thrown;
  const type = 'response.failed';
  const response = {
    id: `resp_${exchange.id}`,
    object: 'response',
    status: 'failed',
    output: [],
    error: { code, message },
  };
  const event = JSON.stringify({ type, sequence_number: 0, response });
  exchange.send(200, `event: ${type}\ndata: ${event}\n\n`, { 'Content-Type': EVENTS });
  exchange.finish(code, false);
  return true;
}
