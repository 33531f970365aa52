// A client's search for tools, which vLLM shows to the model as the call and the result of a function.
import type { Message, ToolCall } from '../../chat';
import { type Data, toMap } from '../../python/data';
import { dumps, UNICODE_STYLE } from '../../python/json-dumps';
import type { Path } from '../../refusals';
import type { Reading } from '../reading';
import type { ResponsesItem, ResponsesSearchCall, ResponsesToolList } from '../types.generated';
import { membersOf, readFunction, type SentTool, sentTools, TOOL_SEARCH } from './tools';

type SearchItem = ResponsesItem & ResponsesSearchCall & ResponsesToolList;

const LOADABLE = ['function', 'custom', 'namespace'];
/** vLLM makes up a random id of this length. */
const UNKNOWN_ID = 'tsc_0000000000000000';

/** A function's keys in the order that vLLM prints them, ahead of any others. */
const KEY_ORDER = ['name', 'parameters', 'type', 'allowed_callers', 'description', 'output_schema', 'async_'];

const toJson = (value: Data, reading: Reading) => reading.python(() => dumps(value, UNICODE_STYLE));
const callIdOf = ({ call_id, id }: SearchItem) => call_id || id || UNKNOWN_ID;

/** The ids of the calls that no output names. Outputs without a `call_id` answer them in turn. */
export function unansweredSearches(items: ResponsesItem[]): Iterator<string, undefined> {
  const ofType = (type: string) => items.filter((item) => item.type === type) as SearchItem[];
  const answered = new Set(ofType('tool_search_output').map(({ call_id }) => call_id));
  return ofType('tool_search_call')
    .map(callIdOf)
    .filter((id) => !answered.has(id))
    .values();
}

export function readSearchCall(item: ResponsesItem, itemPath: Path, reading: Reading): ToolCall {
  const sent = (item as SearchItem).arguments ?? {};
  const path = [...itemPath, 'arguments'];
  const args = typeof sent === 'string' ? sent : toJson(reading.dict(sent, path), reading);
  return { id: callIdOf(item as SearchItem), name: TOOL_SEARCH, arguments: args, path };
}

function describeLoaded(sent: SentTool, reading: Reading) {
  const tool = readFunction(sent, reading);
  if (!tool) return [];
  const fields = new Map<string, Data>(KEY_ORDER.map((key) => [key, null]));
  if (sent.tool.type === 'function') {
    for (const [key, value] of toMap(reading.dict(sent.tool, sent.path)))
      fields.set(key === 'async' ? 'async_' : key, value);
  }
  fields.set('name', tool.name).set('parameters', tool.parameters).set('type', 'function');
  fields.set('description', tool.description ?? null);
  const shown = [...fields].filter(([key, value]) => value !== null && key !== 'strict' && key !== 'defer_loading');
  return [{ name: tool.name, line: toJson(new Map(shown), reading) }];
}

export function readSearchOutput(
  item: ResponsesItem,
  path: Path,
  reading: Reading,
  unanswered: Iterator<string, undefined>,
): Message {
  const output = item as SearchItem;
  const loaded = sentTools(output.tools, [...path, 'tools'])
    .filter(({ tool }) => LOADABLE.includes(tool.type))
    .flatMap(membersOf)
    .flatMap((member) => describeLoaded(member, reading));
  return {
    role: 'tool',
    content: loaded.map(({ line }) => line).join('\n'),
    toolCallId: output.call_id ?? unanswered.next().value ?? callIdOf(output),
    loadedTools: loaded.map(({ name }) => name),
  };
}
