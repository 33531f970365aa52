// Request bodies. Every message and tool holds a number that no earlier conversation had, so that no cache of whole
// texts is of use, but for an agent's own history.
import { agentChat, agentTurn, smallChat, textSource } from '../bodies.mjs';

const MARK = '#@#@#@#@';
const TURNS = 50;
let serial = 10_000_000;

const marking = (source) => (length) => `${MARK} ${source(length - MARK.length - 1)}`;
const [prose, code, chinese] = await Promise.all(['english', 'code', 'cjk'].map(textSource)).then((all) =>
  all.map(marking),
);

/** A function that gives this JSON with a number in place of each mark. Patching bytes keeps the client quick. */
function stamp(json) {
  const bytes = Buffer.from(json);
  const places = [];
  for (let at = bytes.indexOf(MARK); at >= 0; at = bytes.indexOf(MARK, at + MARK.length)) places.push(at);
  return (number) => {
    const copy = Buffer.from(bytes);
    for (const at of places) copy.write(String(number), at, 'latin1');
    return copy;
  };
}

/** Cycles over 3 MB of different bodies. */
export function allNew(make) {
  const stamps = [];
  for (let size = 0; size < 3e6;) {
    const json = JSON.stringify(make());
    stamps.push(stamp(json));
    size += json.length;
  }
  let turn = 0;
  return { connections: 4, round: () => [stamps[turn++ % stamps.length](serial++)] };
}

export const prompts = (length, kind) => allNew(() => ({ prompt: { english: prose, chinese }[kind](length) }));
export const smallChats = () => allNew(() => smallChat(prose));
export const largeChats = (messages) => allNew(() => agentChat(prose, code, messages));

const block = (text, more) => ({ type: 'text', text, ...more });

/** A message in Anthropic's shape. Claude Code marks the last one, so each is sent in two spellings. */
function anthropicMessage({ role, content, tool_calls: calls = [], tool_call_id }, isLast) {
  const mark = isLast && { cache_control: { type: 'ephemeral' } };
  if (role === 'tool')
    return { role: 'user', content: [{ type: 'tool_result', tool_use_id: tool_call_id, content, ...mark }] };
  const uses = calls.map(({ id, function: { name, arguments: json } }) => ({
    type: 'tool_use',
    id,
    name,
    input: JSON.parse(json),
  }));
  return { role, content: [block(content, mark), ...uses] };
}

function responsesItems({ role, content, tool_calls: calls = [], tool_call_id }) {
  if (role === 'tool') return [{ type: 'function_call_output', call_id: tool_call_id, output: content }];
  return [
    { role, content },
    ...calls.map(({ id, function: called }) => ({ type: 'function_call', call_id: id, ...called })),
  ];
}

const SHAPES = {
  chat: (messages, tools) => ({ messages, tools }),
  messages: ([system, ...messages], tools) => ({
    system: [block(system.content)],
    messages: messages.map((message, at) => anthropicMessage(message, at === messages.length - 1)),
    tools: tools.map(({ function: { parameters, ...rest } }) => ({ ...rest, input_schema: parameters })),
    max_tokens: 1000,
  }),
  responses: (messages, tools) => ({
    input: messages.flatMap(responsesItems),
    tools: tools.map((tool) => ({ type: 'function', ...tool.function })),
  }),
};

/** Agents' 50 turns, by default from 150 to 300 kB, each with all the history and 20 tools. Those at once take turns. */
export function agents(atOnce, api = 'chat', resultLength = undefined) {
  const scripts = Array.from({ length: 8 }, () => {
    const { messages, tools } = agentChat(prose, code);
    return Array.from({ length: TURNS }, (_, turn) => {
      messages.push(...agentTurn(prose, code, turn, resultLength));
      return stamp(JSON.stringify(SHAPES[api](messages, tools)));
    });
  });
  function* round() {
    const numbers = Array.from({ length: atOnce }, () => serial++);
    for (let turn = 0; turn < TURNS; turn++)
      for (const number of numbers) yield scripts[number % scripts.length][turn](number);
  }
  return { round };
}
