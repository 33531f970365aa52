import { uncountable } from '../refusals';
import type { Message, Part } from './conversation';

/** Claude Code opens its system prompt with this header, whose value changes with every request. */
export const BILLING_HEADER = 'x-anthropic-billing-header';

const textPart = (text: string): Part => ({ type: 'text', text });
export const isText = (part: Part) => part.type === 'text';
export const isSystem = ({ role }: Message) => role === 'system';
export const isInstruction = ({ role }: { role?: string }) => role === 'system' || role === 'developer';

/** Refuses a picture, so a format that can show one takes it out first. */
export function textOf(part: Part): string {
  if (part.type === 'picture') throw uncountable(part.path, 'is a picture');
  return part.type === 'text' ? part.text : part.name;
}

export const partsOf = ({ content = [] }: Message) => (typeof content === 'string' ? [textPart(content)] : content);

export function withoutBillingHeader(part: Part): Part[] {
  if (part.type !== 'text' || part.aliased || !part.text.startsWith(BILLING_HEADER)) return [part];
  const rest = part.text.indexOf('\n') + 1;
  return rest > 0 && rest < part.text.length ? [{ ...part, text: part.text.slice(rest) }] : [];
}

/** If a system message is not the first, merges all of them at the front. */
export function mergeSystemMessages(messages: Message[], separator: string): Message[] {
  if (messages.findLastIndex(isSystem) < 1) return messages;
  const texts = messages.filter(isSystem).map((message) => partsOf(message).filter(isText).map(textOf).join('\n'));
  const merged = { role: 'system', content: texts.filter(Boolean).join(separator) };
  return [merged, ...messages.filter((message) => !isSystem(message))];
}
