// ShareGPT's form of a chat, with the system prompt, tools and calls that LLaMA-Factory adds to it.
import { withFields } from '../json-text';
import { DEFAULT_LIMITS } from '../limits';
import { isRecord } from '../options';
import { type Data, isDataDict, toMap } from '../python/data';
import { dumps, UNICODE_STYLE } from '../python/json-dumps';
import { loads } from '../python/json-loads';
import { CommandError } from './failure';

const SPEAKERS = {
  system: ['system'],
  user: ['human', 'user'],
  assistant: ['gpt', 'assistant', 'chatgpt', 'bing', 'bard', 'model'],
  tool: ['observation', 'tool', 'function_response'],
  call: ['function_call'],
};
const ROLES = new Map(Object.entries(SPEAKERS).flatMap(([role, names]) => names.map((name) => [name, role])));

/** An object or a list of them, read so that numbers keep their spelling and keys their order. */
function objectsIn(json: string, field: string) {
  const objects = [loads(json, DEFAULT_LIMITS.jsonDepth)].flat() as (Data | undefined)[];
  if (objects.every(isDataDict)) return objects.map(toMap);
  throw new CommandError(`${field} must hold a JSON object, or a list of them.`);
}

function messagesOf(turns: unknown[]) {
  let calls = 0;
  let unanswered: string[] = [];

  function callOf(call: ReadonlyMap<string, Data>) {
    // Nine letters and digits, since Mistral's formats take no other id.
    const id = `call${`${++calls}`.padStart(5, '0')}`;
    const args = call.get('arguments') ?? {};
    const text = typeof args === 'string' ? args : dumps(args, UNICODE_STYLE);
    return { id, type: 'function', function: { name: call.get('name'), arguments: text } };
  }

  return turns.map((turn, index) => {
    if (isRecord(turn) && 'role' in turn && 'content' in turn) return turn;
    const { from, value } = isRecord(turn) ? turn : ({} as Record<string, unknown>);
    const role = ROLES.get(String(from).toLowerCase());
    const field = `conversations[${index}]`;
    if (!role) throw new CommandError(`${field}.from must be one of: ${[...ROLES.keys()].join(', ')}.`);
    if (typeof value !== 'string') throw new CommandError(`${field}.value must be a string.`);
    if (role === 'tool') return { role, content: value, tool_call_id: unanswered.shift() };
    if (role !== 'call') return { role, content: value };
    const toolCalls = objectsIn(value, `${field}.value`).map(callOf);
    unanswered = toolCalls.map(({ id }) => id);
    return { role: 'assistant', tool_calls: toolCalls };
  });
}

/** A record as the JSON text of a chat. `toolsJson` is the JSON text of its tools, if it has any. */
export function fromShareGpt(record: Record<string, unknown>, toolsJson: string | undefined) {
  const { conversations, system, tools: _, ...rest } = record;
  if (!Array.isArray(conversations)) throw new CommandError('conversations must be a list.');
  const opening = system ? [{ role: 'system', content: system }] : [];
  const tools = (toolsJson ? objectsIn(toolsJson, 'tools') : []).map((tool) =>
    tool.has('function') ? tool : { type: 'function', function: tool },
  );
  return withFields(`{"tools":${dumps(tools)}}`, { ...rest, messages: [...opening, ...messagesOf(conversations)] });
}
