import type { Message, ToolCall } from '../../chat';
import { isInstruction } from '../../chat/messages';
import { type DataDict, toMap } from '../../python/data';
import type { Path } from '../../refusals';
import type { Reading } from '../reading';
import type { ChatMessage, ChatToolCall } from '../types.generated';
import { readContent } from './content';

function withKeysFirst(keys: string[], sent: DataDict) {
  const members = toMap(sent);
  const present = keys.filter((key) => members.has(key));
  return new Map([...present.map((key) => [key, null] as const), ...members]);
}

const CALL_KEYS = new Set(['id', 'function', 'type']);
const FUNCTION_KEYS = new Set(['name', 'arguments']);

const readToolCall = (sent: ChatToolCall, path: Path, reading: Reading): ToolCall => ({
  id: sent.id,
  name: sent.function.name,
  arguments: sent.function.arguments ?? '',
  path: [...path, 'function', 'arguments'],
  extras: reading.extras(sent, CALL_KEYS, path),
  functionExtras: reading.extras(sent.function, FUNCTION_KEYS, [...path, 'function']),
});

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
  if (isInstruction(sent) && (sent.tools != null || sent.response_format != null)) {
    const responseFormat = toMap(reading.dict(sent, path)).get('response_format');
    message.raw = { tools: readDeveloperTools(sent, path, reading), responseFormat };
  }
  if (sent.name != null) message.name = sent.name;
  if (sent.task != null) message.task = sent.task;
  return message;
}
