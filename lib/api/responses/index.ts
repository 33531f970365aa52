import type { Conversation, Message } from '../../chat';
import { invalidField } from '../../refusals';
import { readKwargs } from '../chat';
import type { Reading } from '../reading';
import type { ResponsesItem, ResponsesReasoning, ResponsesRequest, ResponsesToolList } from '../types.generated';
import { readResponsesDetails } from './harmony';
import { readItems } from './items';
import { readResponsesTools, sentTools } from './tools';

const addsTools = ({ type }: ResponsesItem) => type === 'additional_tools';

const isEncrypted = (item: ResponsesItem) =>
  item.type === 'reasoning' && (item as ResponsesReasoning).encrypted_content;

function isUnfinished({ type, status }: ResponsesItem): boolean {
  const isText = type == null || type === 'message' || type === 'reasoning';
  return isText && (status === 'in_progress' || status === 'incomplete');
}

function readMessages({ input, instructions }: ResponsesRequest, reading: Reading): Message[] {
  if (input == null) throw invalidField(['input'], 'is missing. Add it.');
  const opening = instructions ? [{ role: 'system', content: reading.text(instructions, ['instructions']) }] : [];
  if (typeof input !== 'string') return [...opening, ...readItems(input, reading)];
  return [...opening, { role: 'user', content: reading.text(input, ['input']) }];
}

export function readResponsesChat(body: ResponsesRequest, reading: Reading): Conversation {
  if (body.previous_response_id != null) reading.leaveOut(['previous_response_id'], 'refers to state on the server');
  if (body.prompt != null) reading.leaveOut(['prompt'], 'refers to state on the server');
  const items = Array.isArray(body.input) ? body.input : [];
  const declared = sentTools(body.tools, ['tools']);
  const added = items.flatMap((item, index) =>
    addsTools(item) ? sentTools((item as ResponsesToolList).tools, ['input', index, 'tools']) : [],
  );
  const continueFinalMessage = isUnfinished(items.findLast((item) => !addsTools(item)) ?? {});
  const encrypted = items.findIndex(isEncrypted);
  return {
    dialect: 'responses',
    messages: readMessages(body, reading),
    tools: readResponsesTools(declared, added, reading),
    kwargs: readKwargs(body.chat_template_kwargs, reading),
    processorKwargs: body.mm_processor_kwargs ?? undefined,
    reasoningEffort: body.reasoning?.effort ?? undefined,
    addGenerationPrompt: !continueFinalMessage,
    continueFinalMessage,
    chatTemplate: body.chat_template_kwargs?.chat_template ?? undefined,
    encryptedAt: encrypted < 0 ? undefined : ['input', encrypted, 'encrypted_content'],
    responses: readResponsesDetails(body, [...declared, ...added]),
  };
}
