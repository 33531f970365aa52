import type { Budget } from '../budget';
import { invalidField } from '../refusals';
import { readAnthropicChat } from './anthropic';
import { readIdList } from './body/id-list';
import { readChat } from './chat';
import { chatBatch } from './chat/batch';
import { type JsonBody, parseBody, takeMember } from './json-body';
import { embeddings, rerank, score } from './pooling';
import { chatPrompts, encodeRequest, plainPrompts } from './prompts';
import { blame, Reading } from './reading';
import type { Api, EncodeRequest, Policy, Reader } from './request';
import { readResponsesChat } from './responses';
import { chatSettings, completionsSettings, messagesSettings, responsesSettings, tokenizeSettings } from './settings';
import type * as Sent from './types.generated';
import { validator } from './validate';

const asTokenizePrompt = validator<Sent.TokenizePromptRequest>('tokenize-prompt-request.json');
const asTokenizeChat = validator<Sent.TokenizeChatRequest>('tokenize-chat-request.json');
const asDetokenize = validator<Sent.DetokenizeRequest>('detokenize-request.json');
const asChatCompletions = validator<Sent.ChatCompletionsRequest>('chat-completions-request.json');
const asCompletions = validator<Sent.CompletionsRequest>('completions-request.json');
const asResponses = validator<Sent.ResponsesRequest>('responses-request.json');
const asMessages = validator<Sent.MessagesRequest>('messages-request.json');

const tokenizeChat: Reader = (value, reading, policy) => {
  const body = asTokenizeChat(value);
  const conversation = { isTokenizeCall: true, ...readChat(body, reading) };
  if (conversation.continueFinalMessage && body.messages.at(-1)?.role !== 'assistant') {
    throw invalidField(
      ['continue_final_message'],
      'needs a last message from the assistant. Add one, or drop the flag.',
    );
  }
  return encodeRequest(chatPrompts(conversation, policy), tokenizeSettings(body, body.add_special_tokens ?? false));
};

const tokenize: Reader = (value, reading, policy) => {
  const { messages, prompt } = (value ?? {}) as Record<string, unknown>;
  if (messages != null) return tokenizeChat(value, reading, policy);
  if (prompt == null) throw invalidField([], 'must be a JSON object with either prompt or messages.');
  const body = asTokenizePrompt(value);
  return encodeRequest(
    plainPrompts(body.prompt, 'prompt', reading, policy),
    tokenizeSettings(body, body.add_special_tokens ?? true),
  );
};

const chatCompletions: Reader = (value, reading, policy) => {
  const body = asChatCompletions(value);
  return encodeRequest(chatPrompts(readChat(body, reading), policy), chatSettings(body));
};

const completions: Reader = (value, reading, policy) => {
  const body = asCompletions(value);
  if (body.prompt_embeds != null) reading.leaveOut(['prompt_embeds'], 'holds embeddings');
  const { prompt } = body;
  if (prompt !== '' && !prompt?.length) throw invalidField(['prompt'], 'is missing or empty. Send text or token ids.');
  return encodeRequest(plainPrompts(prompt, 'prompt', reading, policy), completionsSettings(body));
};

const responses: Reader = (value, reading, policy) => {
  const body = asResponses(value);
  return encodeRequest(chatPrompts(readResponsesChat(body, reading), policy), responsesSettings(body));
};

const messages: Reader = (value, reading, policy) => {
  const body = asMessages(value);
  return encodeRequest(chatPrompts(readAnthropicChat(body, reading), policy), messagesSettings(body));
};

const READERS: Record<Api, Reader> = {
  tokenize,
  tokenizeChat,
  chatCompletions,
  completions,
  responses,
  messages,
  chatBatch,
  embeddings,
  rerank,
  score,
};

/** Checks a body and says what it asks for. The request shares parts of the parsed body, which nobody may change. */
export function readRequest(api: Api, body: JsonBody, policy: Policy, budget: Budget): EncodeRequest {
  const reading = new Reading(body, budget);
  try {
    const request = READERS[api](reading.value, reading, policy);
    request.gaps = reading.gaps;
    return request;
  } catch (error) {
    throw blame(error, reading.gaps);
  }
}

export function readDetokenize(body: JsonBody, budget: Budget) {
  const ids = takeMember(body, 'tokens', '[]', readIdList, budget);
  const { tokens, skip_special_tokens } = asDetokenize(parseBody(ids?.rest ?? body, budget).value);
  return { tokens: ids?.taken ?? tokens, skipSpecialTokens: skip_special_tokens ?? false };
}
