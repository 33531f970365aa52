import { TokenizeError } from '../../errors';
import { chatPrompts, checkBatchSize, encodeRequest } from '../prompts';
import type { Reading } from '../reading';
import type { Policy, Reader } from '../request';
import { chatSettings } from '../settings';
import type * as Sent from '../types.generated';
import { validator } from '../validate';
import { readChat, readChatMessages } from '.';

const asChatList = validator<Sent.ChatList>('chat-list.json');
const asChatCompletions = validator<Sent.ChatCompletionsRequest>('chat-completions-request.json');

const SHARED_FIELDS = [
  'tools',
  'documents',
  'chat_template',
  'chat_template_kwargs',
  'response_format',
  'mm_processor_kwargs',
] as const;

/** Reads the list of chats in `field`, each with the body's other fields. */
export function readChatList(body: object, field: 'messages' | 'input', reading: Reading, policy: Policy) {
  const { [field]: sent = [], ...rest } = body as Record<string, unknown>;
  const chats = asChatList({ [field]: sent })[field] as Sent.ChatMessage[][];
  const shared = asChatCompletions({ ...rest, messages: chats[0] });
  checkBatchSize(chats.length, field, policy);
  // These are worked on once for each chat, so a small body could ask for any amount of work.
  const repeated = JSON.stringify(SHARED_FIELDS.map((name) => shared[name])).length * chats.length;
  const { bodyBytes } = policy.limits;
  if (repeated > bodyBytes) {
    const message = `With their shared fields, these chats are over ${bodyBytes} bytes (limits.bodyBytes). Split the batch.`;
    throw new TokenizeError('request_too_large', message, field);
  }
  reading.budget.spend(repeated);
  const common = readChat({ ...shared, messages: [] }, reading);
  const prompts = chats.flatMap(
    (chat, index) =>
      chatPrompts({ ...common, messages: readChatMessages(chat, [field, index], reading) }, policy).prompts,
  );
  return { shared, prompts: { prompts, batch: true } };
}

export const chatBatch: Reader = (value, reading, policy) => {
  const { shared, prompts } = readChatList(value as object, 'messages', reading, policy);
  return encodeRequest(prompts, chatSettings(shared));
};
