import type { Conversation } from '../chat';
import { readMessage } from './chat-message';
import { type ExactJson, toMap } from './json/exact';
import { invalidField } from './refusals';
import { functionTool } from './tools';
import type { ChatBody, ChatTool, TemplateKwargs } from './types.generated';

export const readKwargs = (kwargs: TemplateKwargs | undefined, json: ExactJson) =>
  kwargs ? toMap(json.dict(kwargs, ['chat_template_kwargs'])) : undefined;

function readTool({ function: signature, defer_loading }: ChatTool, index: number, json: ExactJson) {
  const { parameters } = signature;
  const exact = parameters ? json.dict(parameters, ['tools', index, 'function', 'parameters']) : null;
  return functionTool(signature, exact, defer_loading);
}

export function readChat(body: ChatBody, json: ExactJson): Conversation {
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
    messages: body.messages.map((message, index) => readMessage(message, ['messages', index], json)),
    tools: body.tools?.length ? body.tools.map((tool, index) => readTool(tool, index, json)) : null,
    documents: body.documents?.map((document, index) => json.dict(document, ['documents', index])),
    kwargs: readKwargs(body.chat_template_kwargs, json),
    reasoningEffort: body.reasoning_effort ?? undefined,
    addGenerationPrompt,
    continueFinalMessage,
    chatTemplate: body.chat_template || (body.chat_template_kwargs?.chat_template ?? body.chat_template ?? undefined),
  };
}
