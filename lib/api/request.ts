import type { Prompt } from '../engine';
import type { Limits } from '../limits';

/** A shape of request body. */
export type Api =
  'tokenize' | 'tokenizeChat' | 'detokenize' | 'chatCompletions' | 'completions' | 'responses' | 'messages';

/** What the host allows a request. */
export interface Policy {
  limits: Limits;
  trustRequestChatTemplate: boolean;
}

export interface EncodeRequest {
  kind: 'encode';
  prompts: Prompt[];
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

export interface DecodeRequest {
  kind: 'decode';
  tokens: number[];
  skipSpecialTokens: boolean;
}

export type Request = EncodeRequest | DecodeRequest;
