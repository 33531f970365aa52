// What the readers of all bodies share.
import type { Conversation } from '../chat';
import type { Prompt } from '../engine';
import { invalidRequest } from '../errors';
import { invalidField } from '../refusals';
import type { Reading } from './reading';
import type { EncodeRequest, Policy } from './request';

export type Prompts = Pick<EncodeRequest, 'prompts' | 'batch'>;
type Settings = Partial<EncodeRequest> & Pick<EncodeRequest, 'addSpecialTokens'>;

/** A request for a count alone, unless the settings say otherwise. */
export const encodeRequest = ({ prompts, batch }: Prompts, settings: Settings): EncodeRequest => ({
  prompts,
  batch,
  returnTokens: false,
  returnTokenStrs: false,
  returnPrompt: false,
  returnOffsets: false,
  completionTokens: null,
  completionField: null,
  n: 1,
  truncation: null,
  gaps: null,
  ...settings,
});

export function chatPrompts(conversation: Conversation, { limits, trustRequestChatTemplate }: Policy): Prompts {
  if (conversation.chatTemplate !== undefined && !trustRequestChatTemplate) {
    throw invalidRequest(
      'This server does not run chat templates from requests. Remove chat_template, or set trustRequestChatTemplate on the server.',
      'chat_template',
    );
  }
  const field = conversation.dialect === 'responses' ? 'input' : 'messages';
  const { length } = conversation.messages;
  if (length === 0) throw invalidField([field], 'holds no message with content. Send at least one.');
  if (length > limits.messages)
    throw invalidField([field], `holds over ${limits.messages} messages (limits.messages). Send fewer.`);
  return { prompts: [conversation], batch: false };
}

export function checkBatchSize(size: number, field: string, { limits: { batchSize } }: Policy) {
  if (size > batchSize)
    throw invalidField([field], `holds over ${batchSize} prompts (limits.batchSize). Split the batch.`);
}

/** Text, ids or a list of either, from the top-level `field`. */
export function plainPrompts(
  sent: string | number[] | string[] | number[][],
  field: string,
  reading: Reading,
  policy: Policy,
): Prompts {
  if (typeof sent === 'string') return { prompts: [reading.text(sent, [field])], batch: false };
  if (typeof sent[0] === 'number') return { prompts: [sent as number[]], batch: false };
  checkBatchSize(sent.length, field, policy);
  const read = (prompt: Prompt, index: number) =>
    typeof prompt === 'string' ? reading.text(prompt, [field, index]) : prompt;
  return { prompts: (sent as Prompt[]).map(read), batch: true };
}
