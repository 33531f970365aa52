import type { Conversation } from '../chat';
import type { Prompt } from '../engine';
import { invalidRequest } from '../errors';
import { invalidField, uncountable, wellFormed } from '../refusals';
import { readAnthropicChat } from './anthropic';
import { readChat } from './chat';
import { ExactJson } from './exact-json';
import { type JsonBody, parseBody, sourceOf } from './json-body';
import type { Api, EncodeRequest, Policy, Request } from './request';
import { readResponsesChat } from './responses';
import type * as Sent from './types.generated';
import { validator } from './validate';

type Reader = (value: unknown, json: ExactJson, policy: Policy) => Request;
type Prompts = Pick<EncodeRequest, 'prompts' | 'batch'>;

const asTokenizePrompt = validator<Sent.TokenizePromptRequest>('tokenize-prompt-request.json');
const asTokenizeChat = validator<Sent.TokenizeChatRequest>('tokenize-chat-request.json');
const asDetokenize = validator<Sent.DetokenizeRequest>('detokenize-request.json');
const asChatCompletions = validator<Sent.ChatCompletionsRequest>('chat-completions-request.json');
const asCompletions = validator<Sent.CompletionsRequest>('completions-request.json');
const asResponses = validator<Sent.ResponsesRequest>('responses-request.json');
const asMessages = validator<Sent.MessagesRequest>('messages-request.json');

const COUNT_ONLY: Sent.TokenizeOptions = { return_tokens: false };

function encodeRequest(
  { prompts, batch }: Prompts,
  addSpecialTokens: boolean,
  options: Sent.TokenizeOptions,
  completionTokens: number | null = null,
): EncodeRequest {
  return {
    kind: 'encode',
    prompts,
    batch,
    addSpecialTokens,
    returnTokens: options.return_tokens ?? true,
    returnTokenStrs: options.return_token_strs ?? false,
    returnPrompt: options.return_prompt ?? false,
    returnOffsets: options.return_offsets ?? false,
    completionTokens,
  };
}

function chatPrompts(conversation: Conversation, { limits, trustRequestChatTemplate }: Policy): Prompts {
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

function plainPrompts(prompt: string | number[] | string[] | number[][], { limits }: Policy): Prompts {
  if (typeof prompt === 'string') return { prompts: [wellFormed(prompt, ['prompt'])], batch: false };
  if (typeof prompt[0] === 'number') return { prompts: [prompt as number[]], batch: false };
  if (prompt.length > limits.batchSize) {
    throw invalidField(['prompt'], `holds over ${limits.batchSize} prompts (limits.batchSize). Split the batch.`);
  }
  const prompts = prompt as Prompt[];
  for (const [index, input] of prompts.entries()) if (typeof input === 'string') wellFormed(input, ['prompt', index]);
  return { prompts, batch: true };
}

function refuseAlteredPrompt(body: Sent.GenerationOptions): void {
  if (body.truncate_prompt_tokens != null) throw uncountable(['truncate_prompt_tokens'], 'asks for a truncated prompt');
  if (body.kv_transfer_params?.prompt_token_ids != null) {
    throw uncountable(['kv_transfer_params', 'prompt_token_ids'], 'may replace the prompt');
  }
}

const tokenizeChat: Reader = (value, json, policy) => {
  const body = asTokenizeChat(value);
  const conversation = readChat(body, json);
  if (conversation.continueFinalMessage && body.messages.at(-1)?.role !== 'assistant') {
    throw invalidField(
      ['continue_final_message'],
      'needs a last message from the assistant. Add one, or drop the flag.',
    );
  }
  return encodeRequest(chatPrompts(conversation, policy), body.add_special_tokens ?? false, body);
};

const tokenize: Reader = (value, json, policy) => {
  const { messages, prompt } = (value ?? {}) as Record<string, unknown>;
  if (messages != null) return tokenizeChat(value, json, policy);
  if (prompt == null) throw invalidField([], 'must be a JSON object with either prompt or messages.');
  const body = asTokenizePrompt(value);
  return encodeRequest(plainPrompts(body.prompt, policy), body.add_special_tokens ?? true, body);
};

const detokenize: Reader = (value) => {
  const { tokens, skip_special_tokens } = asDetokenize(value);
  return { kind: 'decode', tokens, skipSpecialTokens: skip_special_tokens ?? false };
};

const chatCompletions: Reader = (value, json, policy) => {
  const body = asChatCompletions(value);
  refuseAlteredPrompt(body);
  const prompts = chatPrompts(readChat(body, json), policy);
  return encodeRequest(
    prompts,
    body.add_special_tokens ?? false,
    COUNT_ONLY,
    body.max_completion_tokens ?? body.max_tokens,
  );
};

const completions: Reader = (value, _json, policy) => {
  const body = asCompletions(value);
  refuseAlteredPrompt(body);
  if (body.prompt_embeds != null) throw uncountable(['prompt_embeds'], 'holds embeddings');
  if (body.suffix != null) throw uncountable(['suffix'], 'asks for a fill-in-the-middle prompt');
  const { prompt } = body;
  if (prompt !== '' && !prompt?.length) throw invalidField(['prompt'], 'is missing or empty. Send text or token ids.');
  return encodeRequest(plainPrompts(prompt, policy), body.add_special_tokens ?? true, COUNT_ONLY, body.max_tokens);
};

const responses: Reader = (value, json, policy) => {
  const body = asResponses(value);
  // Unlike its other chat routes, vLLM's Responses route adds the tokenizer's special tokens to the template's.
  return encodeRequest(chatPrompts(readResponsesChat(body, json), policy), true, COUNT_ONLY, body.max_output_tokens);
};

const messages: Reader = (value, json, policy) => {
  const body = asMessages(value);
  return encodeRequest(chatPrompts(readAnthropicChat(body, json), policy), false, COUNT_ONLY, body.max_tokens);
};

const READERS: Record<Api, Reader> = {
  tokenize,
  tokenizeChat,
  detokenize,
  chatCompletions,
  completions,
  responses,
  messages,
};

/** Checks a body and says what it asks for. The request shares parts of the parsed body, which nobody may change. */
export function readRequest(api: Api, body: JsonBody, policy: Policy): Request {
  const { jsonDepth } = policy.limits;
  const json = new ExactJson((name) => sourceOf(body, name), jsonDepth);
  return READERS[api](parseBody(body, jsonDepth), json, policy);
}
