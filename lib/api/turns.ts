// The turns of a chat, in the body of any API. The APIs' field names do not clash, so one reading serves all.

/** A message, a Responses item, or a part of either. */
export interface Item {
  role?: string;
  type?: string;
  id?: string;
  call_id?: string;
  tool_call_id?: string;
  tool_use_id?: string;
  tool_calls?: Item[] | null;
  content?: unknown;
}

const blocksOf = ({ content }: Item, type: string): Item[] =>
  Array.isArray(content) ? content.filter((block) => block?.type === type) : [];

const isOutput = ({ type }: Item) => String(type).endsWith('_output');

function callsOf(item: Item) {
  if (item.call_id && !isOutput(item)) return [item.call_id];
  const calls = Array.isArray(item.tool_calls) ? item.tool_calls : blocksOf(item, 'tool_use');
  return calls.map((call) => call?.id);
}

function resultsOf(item: Item) {
  if (item.role === 'tool') return [item.tool_call_id];
  return isOutput(item) ? [item.call_id] : blocksOf(item, 'tool_result').map((block) => block.tool_use_id);
}

/** The indices at which a chat can start: a user's turn, with no result in or after it whose call came before. */
export function turnStarts(items: Item[]) {
  const starts: number[] = [];
  const calledAt = new Map<string | undefined, number>();
  for (const [index, item] of items.entries()) {
    const results = resultsOf(item);
    for (const id of results) while ((starts.at(-1) ?? -1) > (calledAt.get(id) ?? index)) starts.pop();
    for (const id of callsOf(item)) calledAt.set(id, index);
    if (item.role === 'user' && results.length === 0) starts.push(index);
  }
  return starts;
}
