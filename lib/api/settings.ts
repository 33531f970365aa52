// What each body asks for beside its prompts.
import type { Truncation } from '../engine/truncate';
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

/** `room` is the tokens that are kept free for a reply, and `side` is where the server cuts unless it is told. */
export function truncationOf(body: Sent.TruncationOptions, room: number, side: Truncation['side']): Truncation | null {
  const tokens = body.truncate_prompt_tokens;
  return tokens == null ? null : { field: 'truncate_prompt_tokens', tokens, room, side: body.truncation_side ?? side };
}

const roomFor = (completionTokens: number | null | undefined) => (completionTokens === 0 ? 0 : 1);

export const chatSettings = (body: Omit<Sent.ChatCompletionsRequest, 'messages'>) => ({
  n: body.n ?? 1,
  requestId: body.request_id ?? undefined,
  addSpecialTokens: body.add_special_tokens ?? false,
  truncation: truncationOf(body, roomFor(body.max_completion_tokens ?? body.max_tokens), 'left'),
  ...completionLimit(body, body.max_completion_tokens == null ? 'max_tokens' : 'max_completion_tokens'),
});

export const completionsSettings = (body: Sent.CompletionsRequest) => ({
  n: body.n ?? 1,
  requestId: body.request_id ?? undefined,
  addSpecialTokens: body.add_special_tokens ?? true,
  truncation: truncationOf(body, roomFor(body.max_tokens === null ? 0 : body.max_tokens), 'left'),
  suffix: body.suffix ?? undefined,
  ...completionLimit(body, 'max_tokens'),
});

function responsesTruncation({ truncation = 'disabled', max_output_tokens }: Sent.ResponsesRequest): Truncation | null {
  if (truncation === 'disabled') return null;
  return { field: 'truncation', tokens: -1, room: roomFor(max_output_tokens), side: 'left' };
}

export const responsesSettings = (body: Sent.ResponsesRequest) => ({
  // Unlike its other chat routes, vLLM's Responses route adds the tokenizer's special tokens to the template's.
  addSpecialTokens: true,
  truncation: responsesTruncation(body),
  requestId: body.request_id ?? undefined,
  ...completionLimit(body, 'max_output_tokens'),
});

export const messagesSettings = (body: Sent.MessagesRequest) => ({
  addSpecialTokens: false,
  ...completionLimit(body, 'max_tokens'),
});
