import type { Data } from '../jinja/data';
import type { Message, Part } from './conversation';

/** Claude Code opens its system prompt with this header, whose value changes with every request. */
export const BILLING_HEADER = 'x-anthropic-billing-header';

const textPart = (text: string): Part => ({ type: 'text', text });
const textOf = (part: Part) => (part.type === 'text' ? part.text : part.name);
const isText = (part: Part) => part.type === 'text';
const isSystem = ({ role }: Message) => role === 'system';

export const partsOf = ({ content = [] }: Message) => (typeof content === 'string' ? [textPart(content)] : content);

function withoutBillingHeader(part: Part): Part[] {
  if (part.type !== 'text' || part.aliased || !part.text.startsWith(BILLING_HEADER)) return [part];
  const rest = part.text.indexOf('\n') + 1;
  return rest > 0 && rest < part.text.length ? [{ ...part, text: part.text.slice(rest) }] : [];
}

/** Gives a message's content the form that the template expects. */
export function shapeContent(message: Message, asParts: boolean): Message {
  if (!asParts && typeof message.content === 'string' && !isSystem(message)) return message;
  const parts = isSystem(message) ? partsOf(message).flatMap(withoutBillingHeader) : partsOf(message);
  if (!asParts) return { ...message, content: parts.map(textOf).filter(Boolean).join('\n') };
  return { ...message, content: message.role === 'tool' && parts.every(isText) ? parts.map(textOf).join('\n') : parts };
}

/** If a system message is not the first, merges all of them at the front. */
export function mergeSystemMessages(messages: Message[], separator: string): Message[] {
  if (messages.findLastIndex(isSystem) < 1) return messages;
  const texts = messages.filter(isSystem).map((message) => partsOf(message).filter(isText).map(textOf).join('\n'));
  const merged = { role: 'system', content: texts.filter(Boolean).join(separator) };
  return [merged, ...messages.filter((message) => !isSystem(message))];
}

export function withoutDeveloperRole(messages: Message[]): Message[] {
  if (!messages.some(({ role }) => role === 'developer')) return messages;
  const renamed = messages.map((message) =>
    message.role === 'developer' ? { ...message, role: 'system', tools: undefined } : message,
  );
  return mergeSystemMessages(renamed, '\n\n');
}

function partData(part: Part): Data {
  if (part.type !== 'text') return part;
  const data = { type: 'text', text: part.text };
  return part.extras ? new Map([...Object.entries(data), ...part.extras]) : data;
}

/** The dict that a template sees. Key order shows when a template prints a whole message. */
export function messageData(message: Message): Data {
  const { role, content = '', reasoning } = message;
  const shown = typeof content === 'string' ? content : content.map(partData);
  const data: Record<string, Data> =
    reasoning === undefined ? { role, content: shown } : { thinking: reasoning, role, content: shown };
  if (message.toolCalls) data.tool_calls = message.toolCalls;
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
