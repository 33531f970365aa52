// What each body asks for beside its prompts.
import type { Reading } from './reading';
import type * as Sent from './types.generated';

export const tokenizeSettings = (body: Sent.TokenizeOptions, addSpecialTokens: boolean) => ({
  addSpecialTokens,
  returnTokens: body.return_tokens ?? true,
  returnTokenStrs: body.return_token_strs ?? false,
  returnPrompt: body.return_prompt ?? false,
  returnOffsets: body.return_offsets ?? false,
});

const completionLimit = <Field extends string>(body: Partial<Record<Field, number | null>>, field: Field) => ({
  completionTokens: body[field] ?? null,
  completionField: field,
});

/** What chat completions and completions share. */
function generationSettings(body: Sent.GenerationOptions, reading: Reading) {
  if (body.truncate_prompt_tokens != null) reading.giveUp(['truncate_prompt_tokens'], 'asks for a truncated prompt');
  if (body.kv_transfer_params?.prompt_token_ids != null) {
    reading.giveUp(['kv_transfer_params', 'prompt_token_ids'], 'may replace the prompt');
  }
  return { n: body.n ?? 1 };
}

export const chatSettings = (body: Omit<Sent.ChatCompletionsRequest, 'messages'>, reading: Reading) => ({
  ...generationSettings(body, reading),
  ...completionLimit(body, body.max_completion_tokens == null ? 'max_tokens' : 'max_completion_tokens'),
  addSpecialTokens: body.add_special_tokens ?? false,
});

export const completionsSettings = (body: Sent.CompletionsRequest, reading: Reading) => ({
  ...generationSettings(body, reading),
  ...completionLimit(body, 'max_tokens'),
  addSpecialTokens: body.add_special_tokens ?? true,
});

export const responsesSettings = (body: Sent.ResponsesRequest) => ({
  ...completionLimit(body, 'max_output_tokens'),
  // Unlike its other chat routes, vLLM's Responses route adds the tokenizer's special tokens to the template's.
  addSpecialTokens: true,
});

export const messagesSettings = (body: Sent.MessagesRequest) => ({
  ...completionLimit(body, 'max_tokens'),
  addSpecialTokens: false,
});
