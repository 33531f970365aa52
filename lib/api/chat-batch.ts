import { TokenizeError } from '../errors';
import { readChat } from './chat';
import { chatPrompts, checkBatchSize, encodeRequest } from './prompts';
import type { Reading } from './reading';
import type { Policy, Reader } from './request';
import { chatSettings } from './settings';
import type * as Sent from './types.generated';
import { validator } from './validate';

const asChatList = validator<Sent.ChatList>('chat-list.json');
const asChatCompletions = validator<Sent.ChatCompletionsRequest>('chat-completions-request.json');

/** Reads the list of chats in `field`, each with the body's other fields. */
export function readChatList(body: object, field: 'messages' | 'input', reading: Reading, policy: Policy) {
  const { [field]: sent = [], ...rest } = body as Record<string, unknown>;
  const chats = asChatList({ [field]: sent })[field] as Sent.ChatMessage[][];
  const shared = asChatCompletions({ ...rest, messages: chats[0] });
  checkBatchSize(chats.length, field, policy);
  // Tools and kwargs are rendered once for each chat, so a small body could ask for any amount of work.
  const { bodyBytes } = policy.limits;
  const { tools, documents, chat_template, chat_template_kwargs } = shared;
  if (JSON.stringify([tools, documents, chat_template, chat_template_kwargs]).length * chats.length > bodyBytes) {
    const message = `With their shared fields, these chats are over ${bodyBytes} bytes (limits.bodyBytes). Split the batch.`;
    throw new TokenizeError('request_too_large', message, field);
  }
  const prompts = chats.flatMap(
    (messages, index) => chatPrompts(readChat({ ...shared, messages }, reading, [field, index]), policy).prompts,
  );
  return { shared, prompts: { prompts, batch: true } };
}

export const chatBatch: Reader = (value, reading, policy) => {
  const { shared, prompts } = readChatList(value as object, 'messages', reading, policy);
  return encodeRequest(prompts, chatSettings(shared));
};
