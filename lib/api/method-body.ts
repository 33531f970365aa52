// A request's body as a program hands it to a model's method.
import type { Budget } from '../budget';
import { invalidField } from '../refusals';
import { type JsonBody, jsonBodyOf, sourceOf } from './json-body';
import type { Api } from './request';

/** JSON text keeps spellings such as `1.0`, which a value has lost. */
export const methodBody = (body: unknown): JsonBody =>
  typeof body === 'string' ? { bytes: Buffer.from(body) } : jsonBodyOf(body);

/** The chat APIs ignore a field that they do not know, so Anthropic's body would be counted without its system prompt. */
export function refuseAnthropicBody({ api, body }: { api: Api; body: JsonBody }, budget: Budget) {
  if (api !== 'tokenizeChat' && api !== 'chatCompletions') return;
  if ((sourceOf(body, 'system', budget)?.trim() ?? 'null') === 'null') return;
  throw invalidField(
    ['system'],
    "is a field of Anthropic's API, and no part of this chat. Use count or fit with api: 'messages', or send a system message.",
  );
}
