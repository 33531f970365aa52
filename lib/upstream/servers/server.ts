import type { ChatConfig } from '../../chat';
import type { Unproven } from '../../chat/traits';
import { modelUnavailable } from '../../errors';
import type { Question } from '../ask/question';
import type { Replay } from '../ask/replay';

export type ServerName = 'vllm' | 'vllm-rs' | 'llama-server';

/** A model as its server lists it. */
export interface Listing {
  name: string;
  /** Further names for the very same prompts, such as its LoRA adapters. */
  aliases: string[];
  /** Where the server loaded it from: a Hub id, or a path on its own machine. */
  root: string | undefined;
  maxModelLen: number | null;
}

/** One prompt, as a server sees it. */
export interface Answer {
  ids: Uint32Array;
  /** Whether the server gave only a number, so that all but the length of `ids` is meaningless. */
  isOnlyCounted?: boolean;
  pieces?: string[];
  /** The text that was encoded, if the server tells. */
  prompt?: string;
  /** A render route's `mm_placeholders`, or null if it has none. Undefined on other routes. */
  placeholders?: unknown;
}

/** A talk with a server about one model. */
export interface Talk {
  wire: Replay;
  model: string;
  /** Whether answers need `pieces`. */
  wantsPieces: boolean;
}

/** Gives the JSON at a path, or undefined if the server has none there. */
export type Get = (path: string) => Promise<unknown>;

/** What is particular to one kind of server. The methods that take a `Talk` run in a job. */
export interface ServerKind {
  name: ServerName;
  /**
   * Whether it makes a prompt of a Responses or Anthropic body as we do, given that its chats are equal. Where it has no
   * route to ask, that stands in for a proof. `addsTokens` is whether the tokenizer adds any, such as BOS.
   */
  convertsAsWeDo(model: { addsTokens: boolean; format: ChatConfig['format'] }): boolean;
  /** What it is known to write otherwise, where it may have no route for a probe to show it. */
  exceptions?: Unproven;
  /** `cards` are the entries of `/v1/models`. */
  list(cards: Card[], get: Get): Promise<Listing[]>;
  /** What it tells of a tokenizer, in the shape of `/tokenizer_info`. */
  describe(model: string, get: Get): Promise<Record<string, unknown> | undefined>;
  encode(talk: Talk, texts: string[], addSpecialTokens: boolean): Answer[];
  decode(talk: Talk, ids: number[]): string;
  /** For a chat, or any other body that is more than plain texts. */
  render(talk: Talk, question: Question): Answer[];
}

export type Card = Record<string, unknown> & { id: string };

export const lengthOf = (value: unknown) => (Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : null);

export const strangeReply = () => modelUnavailable("The model's server gave a reply of an unknown shape.");

export const isId = (value: unknown) => typeof value === 'number' && value >>> 0 === value;

export function idsOf(value: unknown) {
  if (!Array.isArray(value) || !value.every(isId)) throw strangeReply();
  return Uint32Array.from(value);
}

export function textIn(value: unknown) {
  if (typeof value !== 'string') throw strangeReply();
  return value;
}

/** More than any body within our limits can hold. */
const MOST_TOKENS = 1 << 27;

/** Both kinds of server count an Anthropic body on Anthropic's route. */
export function countMessages({ wire, model }: Talk, question: Question): Answer[] {
  const reply = wire.post('/v1/messages/count_tokens', () => question.rewrite({ model: JSON.stringify(model) }));
  const count = (reply as { input_tokens?: number } | undefined)?.input_tokens as number;
  if (!isId(count) || count > MOST_TOKENS) throw strangeReply();
  return [{ ids: new Uint32Array(count), isOnlyCounted: true }];
}
