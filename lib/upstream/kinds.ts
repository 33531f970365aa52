import type { Api } from '../api';
import type { JobName } from '../jobs';

/** What is judged apart. Each kind names the one that has to be equal before it can be. */
export const BUILT_ON = {
  prompts: null,
  decoding: null,
  chats: 'prompts',
  messages: 'chats',
  responses: 'chats',
  pictures: 'chats',
} as const;

export type Kind = keyof typeof BUILT_ON;
export const KINDS = Object.keys(BUILT_ON) as Kind[];

/** Why the server is asked, for each kind that it is asked for. */
export type Doubts = Partial<Record<Kind, string>>;

export const doubtAll = (reason: string): Doubts => Object.fromEntries(KINDS.map((kind) => [kind, reason]));

const KIND_BY_API: Partial<Record<Api, Kind>> = {
  detokenize: 'decoding',
  completions: 'prompts',
  tokenizeChat: 'chats',
  chatCompletions: 'chats',
  messages: 'messages',
  responses: 'responses',
};

/** Undefined where only the body can tell a prompt from a chat. */
export function kindOf(name: JobName, api: Api | undefined) {
  if (api) return KIND_BY_API[api];
  return name === 'decode' ? 'decoding' : 'prompts';
}
