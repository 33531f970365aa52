import type { Budget } from '../../../budget';
import type { Data, DataDict } from '../../../python/data';
import type { Conversation, Message, Part, ToolCall } from '../../conversation';
import { mergeSystemMessages } from '../../messages';
import { argumentsOf } from '../../tools';

export function withoutDeveloperRole(messages: Message[]): Message[] {
  if (!messages.some(({ role }) => role === 'developer')) return messages;
  const renamed = messages.map((message) =>
    message.role === 'developer' ? { ...message, role: 'system', tools: undefined } : message,
  );
  return mergeSystemMessages(renamed, '\n\n');
}

/** As Pydantic orders a typed dict: the declared keys, and then the client's other keys. */
const withExtras = (declared: Record<string, Data>, extras?: ReadonlyMap<string, Data>): DataDict =>
  extras ? new Map([...Object.entries(declared), ...extras]) : declared;

export function toolCallData(call: ToolCall, dialect: Conversation['dialect'], budget: Budget): Data {
  const { id, name, extras, functionExtras } = call;
  const args = argumentsOf(call, budget);
  // Only the Responses API has `name` ahead of `arguments`.
  const called = dialect === 'responses' ? { name, arguments: args } : { arguments: args, name };
  return withExtras({ id, function: withExtras(called, functionExtras), type: 'function' }, extras);
}

function partData(part: Part): Data {
  if (part.type === 'picture') return withExtras({ type: 'image' }, part.extras);
  return part.type === 'text' ? withExtras({ type: 'text', text: part.text }, part.extras) : part;
}

/** The dict that a template sees. Key order shows when a template prints a whole message. */
export function messageData(message: Message, callData: (call: ToolCall) => Data): Data {
  const { role, content = '', reasoning } = message;
  const shown = typeof content === 'string' ? content : content.map(partData);
  const data: Record<string, Data> =
    reasoning === undefined ? { role, content: shown } : { thinking: reasoning, role, content: shown };
  if (message.toolCalls) data.tool_calls = message.toolCalls.map(callData);
  if (reasoning !== undefined) {
    data.reasoning = reasoning;
    data.reasoning_content = reasoning;
  }
  if (message.toolCallId !== undefined) data.tool_call_id = message.toolCallId;
  if (message.name !== undefined) data.name = message.name;
  if (message.task !== undefined) data.task = message.task;
  if (message.tools) data.tools = message.tools;
  return data;
}
