import type { Dict, Message } from '../chat';
import { readContent } from './chat-content';
import { type ExactJson, toMap } from './json/exact';
import { type Path, uncountable } from './refusals';
import { toolCall } from './tools';
import type { ChatMessage, ChatToolCall } from './types.generated';

/** As Pydantic orders a typed dict: the declared keys, with these values, and then the client's other keys. */
function withExtras(declared: Dict, sent: Dict): Dict {
  const known = toMap(declared);
  return new Map([...known, ...[...toMap(sent)].filter(([key]) => !known.has(key))]);
}

function withKeysFirst(keys: string[], sent: Dict) {
  const members = toMap(sent);
  const present = keys.filter((key) => members.has(key));
  return new Map([...present.map((key) => [key, null] as const), ...members]);
}

const hasExtras = (sent: object, declared: object) => Object.keys(sent).some((key) => !Object.hasOwn(declared, key));

function readToolCall(sent: ChatToolCall, path: Path, json: ExactJson): Dict {
  const args = json.parseDict(sent.function.arguments ?? '', [...path, 'function', 'arguments']);
  const call = toolCall(sent.id, sent.function.name, args);
  if (!hasExtras(sent, call) && !hasExtras(sent.function, call.function)) return call;
  const called = withExtras(call.function, json.dict(sent.function, [...path, 'function']));
  return withExtras({ ...call, function: called }, json.dict(sent, path));
}

function readDeveloperTools({ tools }: ChatMessage, path: Path, json: ExactJson): Dict[] | undefined {
  return tools?.map((tool, index) => {
    const signature = json.dict(tool.function, [...path, 'tools', index, 'function']);
    const ordered = withKeysFirst(['function', 'type'], json.dict(tool, [...path, 'tools', index]));
    return ordered.set('function', withKeysFirst(['name', 'description', 'parameters', 'strict'], signature));
  });
}

export function readMessage(sent: ChatMessage, path: Path, json: ExactJson): Message {
  const { role } = sent;
  const message: Message = { role, content: readContent(sent.content, [...path, 'content'], json) };
  if (role === 'assistant') {
    if (sent.refusal && !sent.content?.length) message.content = sent.refusal;
    if (sent.tool_calls?.length) {
      message.toolCalls = sent.tool_calls.map((call, index) =>
        readToolCall(call, [...path, 'tool_calls', index], json),
      );
    }
    const reasoning = sent.reasoning ?? sent.reasoning_content;
    if (typeof reasoning === 'string') message.reasoning = reasoning;
    else if (reasoning) throw uncountable([...path, 'reasoning'], 'holds embeddings');
  } else if (role === 'tool') {
    message.toolCallId = sent.tool_call_id ?? undefined;
  } else if (role === 'developer') {
    message.tools = readDeveloperTools(sent, path, json);
  }
  if (sent.name != null) message.name = sent.name;
  if (sent.task != null) message.task = sent.task;
  return message;
}
