import type { Conversation, Message, Tool } from '../../chat';
import { Derivation } from '../../history/derive';
import { toMap } from '../../python/data';
import { invalidField, type Path } from '../../refusals';
import type { Reading } from '../reading';
import type { ChatBody, ChatMessage, ChatTool, TemplateKwargs } from '../types.generated';
import { readMessage } from './message';

const readMessages = new Derivation<Message>();
const readTools = new Derivation<Tool>();

export const readKwargs = (kwargs: TemplateKwargs | undefined, reading: Reading) =>
  kwargs ? toMap(reading.dict(kwargs, ['chat_template_kwargs'])) : undefined;

function readTool({ function: signature, defer_loading }: ChatTool, index: number, reading: Reading): Tool {
  const { name, description, parameters, strict } = signature;
  const exact = parameters ? reading.dict(parameters, ['tools', index, 'function', 'parameters']) : null;
  return {
    name,
    description,
    parameters: exact,
    strict,
    deferLoading: signature.defer_loading,
    outerDeferLoading: defer_loading,
  };
}

function readResponseFormat({ response_format: format }: ChatBody, reading: Reading): Conversation['responseFormat'] {
  if (format?.type === 'json_object') return { type: format.type };
  const schema = format?.json_schema?.schema;
  if (format?.type !== 'json_schema' || !schema) return undefined;
  return { type: format.type, schema: reading.dict(schema, ['response_format', 'json_schema', 'schema']) };
}

/** `at` is where the messages are in the body. */
export const readChatMessages = (messages: ChatMessage[], at: Path, reading: Reading) =>
  messages.map((message, index) =>
    reading.once(readMessages, message, index, () => readMessage(message, [...at, index], reading)),
  );

export function readChat(body: ChatBody, reading: Reading, at: Path = ['messages']): Conversation {
  const addGenerationPrompt = body.add_generation_prompt ?? true;
  const continueFinalMessage = body.continue_final_message ?? false;
  if (continueFinalMessage && addGenerationPrompt) {
    throw invalidField(
      ['continue_final_message'],
      'conflicts with a generation prompt. Set add_generation_prompt to false.',
    );
  }
  return {
    dialect: 'chat',
    messages: readChatMessages(body.messages, at, reading),
    tools: body.tools?.length
      ? body.tools.map((tool, index) => reading.once(readTools, tool, index, () => readTool(tool, index, reading)))
      : null,
    documents: body.documents?.map((document, index) => reading.dict(document, ['documents', index])),
    kwargs: readKwargs(body.chat_template_kwargs, reading),
    processorKwargs: body.mm_processor_kwargs ?? undefined,
    responseFormat: readResponseFormat(body, reading),
    reasoningEffort: body.reasoning_effort ?? undefined,
    addGenerationPrompt,
    continueFinalMessage,
    chatTemplate: body.chat_template || (body.chat_template_kwargs?.chat_template ?? body.chat_template ?? undefined),
  };
}
