import { BILLING_HEADER, type Conversation, type Message } from '../../chat';
import { Derivation } from '../../history/derive';
import type { Path } from '../../refusals';
import { readKwargs } from '../chat';
import type { Reading } from '../reading';
import type { AnthropicBlock, MessagesRequest } from '../types.generated';
import { readAnthropicTools } from './tools';
import { readTurn, textOf } from './turn';

const withoutBilling = (text: string) => (text.startsWith(BILLING_HEADER) ? '' : text);
const systemMessage = (content: string): Message[] => (content ? [{ role: 'system', content }] : []);

/** vLLM drops every other block. */
function systemText(blocks: AnthropicBlock[], path: Path, reading: Reading): string {
  const texts = blocks.map((block, index) => (block.type === 'text' ? textOf(block, [...path, index], reading) : ''));
  return texts.map(withoutBilling).join('');
}

const readTurns = new Derivation<Message[]>();

function readMessage(
  { role, content }: MessagesRequest['messages'][number],
  index: number,
  reading: Reading,
): Message[] {
  const path = ['messages', index, 'content'];
  if (typeof content !== 'string')
    return role === 'system'
      ? systemMessage(systemText(content, path, reading))
      : readTurn(role, content, path, reading);
  const text = reading.text(content, path);
  return role === 'system' ? systemMessage(withoutBilling(text)) : [{ role, content: text }];
}

function readMessages({ system, messages }: MessagesRequest, reading: Reading): Message[] {
  const opening = Array.isArray(system)
    ? systemText(system, ['system'], reading)
    : reading.text(system ?? '', ['system']);
  const turns = messages.flatMap((sent, index) =>
    reading.once(readTurns, sent, index, () => readMessage(sent, index, reading)),
  );
  return systemMessage(opening).concat(turns);
}

function readOutputFormat({ output_config }: MessagesRequest, reading: Reading): Conversation['responseFormat'] {
  const schema = output_config?.format?.schema;
  if (!schema || Object.keys(schema).length === 0) return undefined;
  return { type: 'json_schema', schema: reading.dict(schema, ['output_config', 'format', 'schema']) };
}

export function readAnthropicChat(body: MessagesRequest, reading: Reading): Conversation {
  const thinkingIsOff = body.thinking?.type === 'disabled' || body.thinking?.type === 'between_tools';
  return {
    dialect: 'anthropic',
    messages: readMessages(body, reading),
    tools: readAnthropicTools(body, reading),
    kwargs: readKwargs(body.chat_template_kwargs, reading),
    responseFormat: readOutputFormat(body, reading),
    reasoningEffort: thinkingIsOff ? 'lowest' : (body.output_config?.effort ?? undefined),
    addGenerationPrompt: true,
    continueFinalMessage: false,
    chatTemplate: body.chat_template_kwargs?.chat_template ?? undefined,
  };
}
