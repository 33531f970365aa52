// The options of a model's methods.
import type { Api } from '../api';
import { BOOLEAN, COUNT, oneOf, POSITIVE_INTEGER, rule } from '../options';

const CHAT_APIS = { chat: 'chatCompletions', messages: 'messages', responses: 'responses' } as const;

/** The APIs by the names that users give them. */
export const APIS = {
  ...CHAT_APIS,
  completions: 'completions',
  chatBatch: 'chatBatch',
  embeddings: 'embeddings',
  rerank: 'rerank',
  score: 'score',
} as const satisfies Record<string, Api>;

export type ApiName = keyof typeof APIS;

export interface ChatOptions {
  /** Whether the body may bring its own `chat_template`. */
  trustRequestChatTemplate?: boolean;
}

export interface CountOptions extends ChatOptions {
  /** The API that the body is written for. */
  api?: ApiName;
}

export interface FitOptions extends ChatOptions {
  api?: keyof typeof CHAT_APIS;
  /** By default the context length, less one token for the reply. */
  maxTokens?: number;
}

export interface TruncateOptions {
  /** Special tokens included. By default the context length. */
  maxTokens?: number;
}

export interface SplitOptions extends TruncateOptions {
  /** The most tokens that a chunk repeats of the one before. */
  overlap?: number;
}

const chat = { trustRequestChatTemplate: BOOLEAN };

export const METHOD_RULES = {
  encode: { addSpecialTokens: BOOLEAN, pair: rule('a string', (value) => typeof value === 'string') },
  decode: { skipSpecialTokens: BOOLEAN },
  tokenizeChat: chat,
  count: { api: oneOf(Object.keys(APIS)), ...chat },
  fit: { api: oneOf(Object.keys(CHAT_APIS)), maxTokens: POSITIVE_INTEGER, ...chat },
  split: { maxTokens: POSITIVE_INTEGER, overlap: COUNT },
  truncate: { maxTokens: POSITIVE_INTEGER },
};
