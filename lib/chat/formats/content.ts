import { invalidRequest } from '../../errors';
import type { Message, Part } from '../conversation';
import { BILLING_HEADER, isSystem, isText, partsOf, textOf, withoutBillingHeader } from '../messages';

/** vLLM puts the pictures first, each on a line, but for those whose `placeholder` the text already holds. */
function asString(parts: Part[], placeholder?: string | null): string {
  const texts = parts.filter(({ type }) => type !== 'picture');
  const text = texts.map(textOf).filter(Boolean).join('\n');
  const pictures = parts.length - texts.length;
  if (!placeholder || pictures === 0) return text;
  const missing = pictures + 1 - text.split(placeholder, pictures + 2).length;
  if (missing < 0) throw invalidRequest(`A message has more of ${placeholder} in its text than pictures.`, 'messages');
  return [...Array(missing).fill(placeholder), text].filter(Boolean).join('\n');
}

/** Gives a message's content the form that a format expects. */
export function shapeContent(message: Message, asParts: boolean, placeholder?: string | null): Message {
  const { content } = message;
  if (!asParts && typeof content === 'string' && !content.startsWith(BILLING_HEADER)) return message;
  const parts = isSystem(message) ? partsOf(message).flatMap(withoutBillingHeader) : partsOf(message);
  if (!asParts) return { ...message, content: asString(parts, placeholder) };
  return { ...message, content: message.role === 'tool' && parts.every(isText) ? parts.map(textOf).join('\n') : parts };
}
