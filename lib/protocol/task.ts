import type { Conversation } from '../chat';

export type Api =
  | 'tokenize'
  | 'tokenizeChat'
  | 'detokenize'
  | 'chatCompletions'
  | 'completions'
  | 'responses'
  | 'responsesInputTokens'
  | 'messages'
  | 'messagesCountTokens';

export interface Body {
  value: unknown;
  /** The JSON that `value` was parsed from, which still has its number spelling and key order. */
  text: string;
}

/** Text, ids that need no encoding, or a chat. */
export type Input = string | number[] | Conversation;

export interface EncodeTask {
  kind: 'encode';
  inputs: Input[];
  /** Whether the request held a list of prompts, even a list of one. */
  batch: boolean;
  addSpecialTokens: boolean;
  returnTokens: boolean;
  returnTokenStrs: boolean;
  returnPrompt: boolean;
  returnOffsets: boolean;
  /** The most tokens that the client asked to have generated. */
  completionTokens: number | null;
}

export interface DecodeTask {
  kind: 'decode';
  tokens: number[];
  skipSpecialTokens: boolean;
}

export type Task = EncodeTask | DecodeTask;
