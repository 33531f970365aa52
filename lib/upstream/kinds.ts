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
export const isKind = (name: string): name is Kind => Object.hasOwn(BUILT_ON, name);

/** Why the server is asked, for each kind that it is asked for. */
export type Doubts = Partial<Record<Kind, string>>;

export const doubtAll = (reason: string): Doubts => Object.fromEntries(KINDS.map((kind) => [kind, reason]));

const KIND_BY_API: Partial<Record<Api, Kind>> = {
  tokenizeChat: 'chats',
  chatCompletions: 'chats',
  chatBatch: 'chats',
  messages: 'messages',
  responses: 'responses',
};

/** What a job is at the least. Only the job itself can tell whether its body holds a chat, or a picture. */
export function kindOf(name: JobName, api: Api | undefined): Kind {
  return (api && KIND_BY_API[api]) ?? (name === 'decode' || name === 'detokenize' ? 'decoding' : 'prompts');
}
