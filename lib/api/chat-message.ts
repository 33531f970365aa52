import type { Message, ToolCall } from '../chat';
import { type DataDict, toMap } from '../python/data';
import type { Path } from '../refusals';
import { readContent } from './chat-content';
import type { Reading } from './reading';
import type { ChatMessage, ChatToolCall } from './types.generated';

function withKeysFirst(keys: string[], sent: DataDict) {
  const members = toMap(sent);
  const present = keys.filter((key) => members.has(key));
  return new Map([...present.map((key) => [key, null] as const), ...members]);
}

const CALL_KEYS = ['id', 'function', 'type'];
const FUNCTION_KEYS = ['name', 'arguments'];

const hasExtras = (sent: object, known: string[]) => Object.keys(sent).some((key) => !known.includes(key));
const extrasOf = (sent: DataDict, known: string[]) => new Map([...toMap(sent)].filter(([key]) => !known.includes(key)));

function readToolCall(sent: ChatToolCall, path: Path, reading: Reading): ToolCall {
  const { id, function: called } = sent;
  const call = { id, name: called.name, arguments: called.arguments ?? '', path: [...path, 'function', 'arguments'] };
  if (!hasExtras(sent, CALL_KEYS) && !hasExtras(called, FUNCTION_KEYS)) return call;
  const extras = {
    call: extrasOf(reading.dict(sent, path), CALL_KEYS),
    function: extrasOf(reading.dict(called, [...path, 'function']), FUNCTION_KEYS),
  };
  return { ...call, extras };
}

function readDeveloperTools({ tools }: ChatMessage, path: Path, reading: Reading): DataDict[] | undefined {
  return tools?.map((tool, index) => {
    const signature = reading.dict(tool.function, [...path, 'tools', index, 'function']);
    const ordered = withKeysFirst(['function', 'type'], reading.dict(tool, [...path, 'tools', index]));
    return ordered.set('function', withKeysFirst(['name', 'description', 'parameters', 'strict'], signature));
  });
}

export function readMessage(sent: ChatMessage, path: Path, reading: Reading): Message {
  const { role } = sent;
  const message: Message = { role, content: readContent(sent.content, [...path, 'content'], reading) };
  if (role === 'assistant') {
    if (sent.refusal && !sent.content?.length) {
      message.content = [{ type: 'text', text: sent.refusal, aliased: true, refusal: 'message' }];
    }
    if (sent.tool_calls?.length) {
      message.toolCalls = sent.tool_calls.map((call, index) =>
        readToolCall(call, [...path, 'tool_calls', index], reading),
      );
    }
    const reasoning = sent.reasoning ?? sent.reasoning_content;
    if (typeof reasoning === 'string') message.reasoning = reasoning;
    else if (reasoning) reading.leaveOut([...path, 'reasoning'], 'holds embeddings');
  } else if (role === 'tool') {
    message.toolCallId = sent.tool_call_id ?? undefined;
  } else if (role === 'developer') {
    message.tools = readDeveloperTools(sent, path, reading);
  }
  if ((role === 'system' || role === 'developer') && (sent.tools != null || sent.response_format != null)) {
    const responseFormat = toMap(reading.dict(sent, path)).get('response_format');
    message.raw = { tools: readDeveloperTools(sent, path, reading), responseFormat };
  }
  if (sent.name != null) message.name = sent.name;
  if (sent.task != null) message.task = sent.task;
  return message;
}
