import { type EncodeRequest, type JsonBody, readRequest } from '../api';
import type { Count } from '../api/count';
import { parseBody } from '../api/json-body';
import { childSpans, memberSpan, type Span } from '../api/json-spans';
import { methodBody, refuseAnthropicBody } from '../api/method-body';
import { type Item, isInstruction, turnStarts } from '../api/turns';
import { TokenizeError } from '../errors';
import type { BodyInput, ModelContext } from './context';
import { measure, requireExact } from './measure';

/** Drops as few of a chat's oldest turns as it can. `json` is the shorter body, if any turn had to go. */
export async function fit({ api, body, maxTokens }: BodyInput & { maxTokens: number }, context: ModelContext) {
  const { policy, budget } = context;
  const countBody = (tried: JsonBody) => {
    budget.spend(tried.bytes.length >> 2);
    return measure(readRequest(api, tried, policy, budget) as EncodeRequest, context);
  };
  const done = (count: Count, dropped: number, json?: string) => ({
    promptTokens: requireExact(count).promptTokens,
    dropped,
    json,
  });

  refuseAnthropicBody({ api, body }, budget);
  let shortest = await countBody(body);
  if (shortest.promptTokens <= maxTokens) return done(shortest, 0);

  const field = api === 'responses' ? 'input' : 'messages';
  const sent = parseBody(body, budget).value[field];
  const items: Item[] = Array.isArray(sent) ? sent : [];
  const starts = turnStarts(items);
  const without = dropper(new TextDecoder().decode(body.bytes), field, items);

  // A bisection: every start before `low` leaves too much, and the one at `high` is the best so far.
  let best: Parameters<typeof done> | undefined;
  for (let low = 0, high = starts.length; low < high; ) {
    const middle = (low + high) >> 1;
    const { json, dropped } = without(starts[middle]);
    const count = await countBody(methodBody(json));
    if (count.promptTokens <= maxTokens) [high, best] = [middle, [count, dropped, json]];
    else [low, shortest] = [middle + 1, count];
  }
  if (best) return done(...best);
  const size = `${shortest.gap ? 'at least ' : ''}${shortest.promptTokens} tokens`;
  const message = `The prompt is too long: ${size} with no turn left to drop, and maxTokens is ${maxTokens}. Shorten the system prompt, the tools or the last turn.`;
  throw new TokenizeError('context_length_exceeded', message, field);
}

/** Cuts the text, and does not write it again, so that numbers and key order reach the template as they were sent. */
function dropper(text: string, field: string, items: Item[]) {
  const list = memberSpan(text, field) as Span;
  const spans = items.length > 0 ? childSpans(text, list.start) : [];
  return (start: number) => {
    const instructions = spans.filter((_, at) => at < start && isInstruction(items[at]));
    const kept = instructions.map((span) => `${text.slice(span.start, span.end)},`).join('');
    const json = text.slice(0, spans[0].start) + kept + text.slice(spans[start].start);
    return { json, dropped: start - instructions.length };
  };
}
