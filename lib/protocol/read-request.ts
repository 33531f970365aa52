import type { Conversation } from '../chat';
import type { Limits } from '../limits';
import { readAnthropicChat } from './anthropic';
import { readChat } from './chat';
import { ExactJson } from './json/exact';
import { invalidField, uncountable, wellFormed } from './refusals';
import { readResponsesChat } from './responses';
import type { Api, Body, EncodeTask, Input, Task } from './task';
import type * as Sent from './types.generated';
import { validator } from './validate';

type Reader = (value: unknown, json: ExactJson, limits: Limits) => Task;
type Inputs = Pick<EncodeTask, 'inputs' | 'batch'>;

const asTokenizePrompt = validator<Sent.TokenizePromptRequest>('tokenize-prompt-request.json');
const asTokenizeChat = validator<Sent.TokenizeChatRequest>('tokenize-chat-request.json');
const asDetokenize = validator<Sent.DetokenizeRequest>('detokenize-request.json');
const asChatCompletions = validator<Sent.ChatCompletionsRequest>('chat-completions-request.json');
const asCompletions = validator<Sent.CompletionsRequest>('completions-request.json');
const asResponses = validator<Sent.ResponsesRequest>('responses-request.json');
const asMessages = validator<Sent.MessagesRequest>('messages-request.json');

const COUNT_ONLY: Sent.TokenizeOptions = { return_tokens: false };

function encodeTask(
  { inputs, batch }: Inputs,
  addSpecialTokens: boolean,
  options: Sent.TokenizeOptions,
  completionTokens: number | null = null,
): EncodeTask {
  return {
    kind: 'encode',
    inputs,
    batch,
    addSpecialTokens,
    returnTokens: options.return_tokens ?? true,
    returnTokenStrs: options.return_token_strs ?? false,
    returnPrompt: options.return_prompt ?? false,
    returnOffsets: options.return_offsets ?? false,
    completionTokens,
  };
}

function chatInputs(conversation: Conversation, limits: Limits): Inputs {
  const field = conversation.dialect === 'responses' ? 'input' : 'messages';
  const { length } = conversation.messages;
  if (length === 0) throw invalidField([field], 'holds no message with content. Send at least one.');
  if (length > limits.messages)
    throw invalidField([field], `holds over ${limits.messages} messages (limits.messages). Send fewer.`);
  return { inputs: [conversation], batch: false };
}

function promptInputs(prompt: string | number[] | string[] | number[][], limits: Limits): Inputs {
  if (typeof prompt === 'string') return { inputs: [wellFormed(prompt, ['prompt'])], batch: false };
  if (typeof prompt[0] === 'number') return { inputs: [prompt as number[]], batch: false };
  if (prompt.length > limits.batchSize) {
    throw invalidField(['prompt'], `holds over ${limits.batchSize} prompts (limits.batchSize). Split the batch.`);
  }
  const inputs = prompt as Input[];
  for (const [index, input] of inputs.entries()) if (typeof input === 'string') wellFormed(input, ['prompt', index]);
  return { inputs, batch: true };
}

function refuseAlteredPrompt(body: Sent.GenerationOptions): void {
  if (body.truncate_prompt_tokens != null) throw uncountable(['truncate_prompt_tokens'], 'asks for a truncated prompt');
  if (body.kv_transfer_params?.prompt_token_ids != null) {
    throw uncountable(['kv_transfer_params', 'prompt_token_ids'], 'may replace the prompt');
  }
}

const tokenizeChat: Reader = (value, json, limits) => {
  const body = asTokenizeChat(value);
  const conversation = readChat(body, json);
  if (conversation.continueFinalMessage && body.messages.at(-1)?.role !== 'assistant') {
    throw invalidField(
      ['continue_final_message'],
      'needs a last message from the assistant. Add one, or drop the flag.',
    );
  }
  return encodeTask(chatInputs(conversation, limits), body.add_special_tokens ?? false, body);
};

const tokenize: Reader = (value, json, limits) => {
  const { messages, prompt } = (value ?? {}) as Record<string, unknown>;
  if (messages != null) return tokenizeChat(value, json, limits);
  if (prompt == null) throw invalidField([], 'must be a JSON object with either prompt or messages.');
  const body = asTokenizePrompt(value);
  return encodeTask(promptInputs(body.prompt, limits), body.add_special_tokens ?? true, body);
};

const detokenize: Reader = (value) => {
  const { tokens, skip_special_tokens } = asDetokenize(value);
  return { kind: 'decode', tokens, skipSpecialTokens: skip_special_tokens ?? false };
};

const chatCompletions: Reader = (value, json, limits) => {
  const body = asChatCompletions(value);
  refuseAlteredPrompt(body);
  const inputs = chatInputs(readChat(body, json), limits);
  return encodeTask(
    inputs,
    body.add_special_tokens ?? false,
    COUNT_ONLY,
    body.max_completion_tokens ?? body.max_tokens,
  );
};

const completions: Reader = (value, _json, limits) => {
  const body = asCompletions(value);
  refuseAlteredPrompt(body);
  if (body.prompt_embeds != null) throw uncountable(['prompt_embeds'], 'holds embeddings');
  if (body.suffix != null) throw uncountable(['suffix'], 'asks for a fill-in-the-middle prompt');
  const { prompt } = body;
  if (prompt !== '' && !prompt?.length) throw invalidField(['prompt'], 'is missing or empty. Send text or token ids.');
  return encodeTask(promptInputs(prompt, limits), body.add_special_tokens ?? true, COUNT_ONLY, body.max_tokens);
};

const responses: Reader = (value, json, limits) => {
  const body = asResponses(value);
  // Unlike its other chat routes, vLLM's Responses route adds the tokenizer's special tokens to the template's.
  return encodeTask(chatInputs(readResponsesChat(body, json), limits), true, COUNT_ONLY, body.max_output_tokens);
};

const messages: Reader = (value, json, limits) => {
  const body = asMessages(value);
  return encodeTask(chatInputs(readAnthropicChat(body, json), limits), false, COUNT_ONLY, body.max_tokens);
};

const READERS: Record<Api, Reader> = {
  tokenize,
  tokenizeChat,
  detokenize,
  chatCompletions,
  completions,
  responses,
  responsesInputTokens: responses,
  messages,
  messagesCountTokens: messages,
};

/** Validates a body and says what to do for it. The task shares parts of `body.value`, which is never changed. */
export function readRequest(api: Api, body: Body, limits: Limits): Task {
  return READERS[api](body.value, new ExactJson(body.text, limits.jsonDepth), limits);
}
