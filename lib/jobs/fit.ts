import { type JsonBody, readRequest } from '../api';
import { outlineOf } from '../api/body/outline';
import type { Count } from '../api/count';
import { parseBody } from '../api/json-body';
import { refuseAnthropicBody } from '../api/method-body';
import { type Item, turnStarts } from '../api/turns';
import type { Budget } from '../budget';
import { isInstruction } from '../chat/messages';
import { TokenizeError } from '../errors';
import type { BodyInput, ModelContext } from './context';
import { measure, requireExact } from './measure';

/** Drops as few of a chat's oldest turns as it can. `json` is the shorter body, if any turn had to go. */
export async function fit({ api, body, maxTokens }: BodyInput & { maxTokens: number }, context: ModelContext) {
  const { policy, budget } = context;
  const countBody = (tried: JsonBody) => measure(readRequest(api, tried, policy, budget), context);
  const done = (count: Count, dropped: number, bytes?: Buffer) => ({
    promptTokens: requireExact(count).promptTokens,
    dropped,
    json: bytes?.toString(),
  });

  refuseAnthropicBody({ api, body }, budget);
  let shortest = await countBody(body);
  if (shortest.promptTokens <= maxTokens) return done(shortest, 0);

  const field = api === 'responses' ? 'input' : 'messages';
  const sent = parseBody(body, budget).value[field];
  const items: Item[] = Array.isArray(sent) ? sent : [];
  const starts = turnStarts(items);
  const without = dropper(body, field, items, budget);

  // A bisection: every start before `low` leaves too much, and the one at `high` is the best so far.
  let best: Parameters<typeof done> | undefined;
  for (let low = 0, high = starts.length; low < high;) {
    const middle = (low + high) >> 1;
    const { bytes, dropped } = without(starts[middle]);
    const count = await countBody({ bytes });
    if (count.promptTokens <= maxTokens) [high, best] = [middle, [count, dropped, bytes]];
    else [low, shortest] = [middle + 1, count];
  }
  if (best) return done(...best);
  const size = `${shortest.gap ? 'at least ' : ''}${shortest.promptTokens} tokens`;
  const message = `The prompt is too long: ${size} with no turn left to drop, and maxTokens is ${maxTokens}. Shorten the system prompt, the tools or the last turn.`;
  throw new TokenizeError('context_length_exceeded', message, field);
}

/** Cuts the JSON, and does not write it again, so that numbers and key order reach the template as they were sent. */
function dropper({ bytes }: JsonBody, field: string, items: Item[], budget: Budget) {
  const json = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const spans = outlineOf(json, budget).members.get(field)?.items ?? [];
  return (start: number) => {
    // Each with the comma after it.
    const kept = spans.flatMap((span, at) =>
      at < start && isInstruction(items[at]) ? [json.subarray(span.start, span.end + 1)] : [],
    );
    const parts = [json.subarray(0, spans[0].start), ...kept, json.subarray(spans[start].start)];
    return { bytes: Buffer.concat(parts), dropped: start - kept.length };
  };
}
