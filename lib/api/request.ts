import type { Prompt } from '../engine';
import type { Truncation } from '../engine/truncate';
import type { Limits } from '../limits';
import type { Gaps, Reading } from './reading';

/** A shape of request body that holds prompts. */
export type Api =
  | 'tokenize'
  | 'tokenizeChat'
  | 'chatCompletions'
  | 'completions'
  | 'chatBatch'
  | 'embeddings'
  | 'rerank'
  | 'score'
  | 'responses'
  | 'messages';

/** What the host allows a request. */
export interface Policy {
  limits: Limits;
  trustRequestChatTemplate: boolean;
  /** Requests with the same scope may reuse each other's work. Without one, nothing is kept. */
  reuseScope?: string;
}

export interface EncodeRequest {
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
  /** The top-level field that says so, or would. Null on routes that generate nothing. */
  completionField: 'max_tokens' | 'max_completion_tokens' | 'max_output_tokens' | null;
  /** How many completions are asked for each prompt. */
  n: number;
  truncation: Truncation | null;
  /** The text that is to follow a completion. */
  suffix?: string;
  requestId?: string;
  gaps: Gaps | null;
  /** Set for embeddings and scores. For scores the first prompts are the queries, and the rest the documents. */
  pooling?: { queries: number };
}

/** Checks one shape of body, and says what it asks for. */
export type Reader = (value: unknown, reading: Reading, policy: Policy) => EncodeRequest;
