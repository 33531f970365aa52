import type { Budget } from '../budget';
import type { PictureConfig } from '../media';
import type { Data } from '../python/data';
import type { Tokenizer, TokenSegment } from '../tokenizer';
import type { Conversation, PicturePart } from './conversation';

/** A part of a prompt. Formats put control ids beside text whose special tokens stay text, so one string will not do. */
export type Segment = TokenSegment | { picture: PicturePart };

/** One way in which a model's server writes a chat as a prompt. */
export interface ChatFormat {
  /** Never changes the conversation. Throws a `TokenizeError` for one that the server refuses too. */
  render(conversation: Conversation, budget: Budget): Segment[];
  /** The prompt of a completion with a `suffix`, if the server can write one. */
  fillIn?(prefix: string, suffix: string): string;
  /** Whether the server keeps this chat whole, whatever truncation is asked for. */
  isNeverCut?(conversation: Conversation): boolean;
  /** Whether the server writes the prompt as if encrypted reasoning had not been sent. */
  readonly ignoresEncrypted?: boolean;
  /** Whether the server writes the prompt as if the pictures had not been sent. */
  readonly ignoresPictures?: boolean;
  /** Whether the server takes the segments as finished ids, and so never puts BOS and the like around them. */
  readonly isFinished?: boolean;
}

/** Makes one thread's format for one model. */
export type ChatFormatFactory = (config: ChatConfig, tokenizer: Tokenizer) => ChatFormat;

/** The formats that vLLM writes. Those that `formats/index.ts` lacks are refused by name. */
export type ChatFormatName =
  | 'jinja'
  | 'Harmony'
  | 'Mistral'
  | `DeepSeek ${'V3.2' | 'V4' | 'V4.1'}`
  | 'Cohere'
  | 'Ergo'
  | 'Inkling'
  | 'Kimi-Audio'
  | 'Kimi K3'
  | 'Qwen 4';

/** What a model contributes to its chats. */
export interface ChatConfig {
  format: ChatFormatName;
  /** Null where the model has no template for such a chat. */
  templates: { plain: string | null; withTools: string | null };
  /** The templates that a trusted request may ask for by name. */
  namedTemplates: ReadonlyMap<string, string>;
  /** vLLM uses a template of its own where this model's is null. */
  vllmHasTemplate?: boolean;
  /** Whether code in the model's repository rewrites tools before the template sees them. */
  rewritesTools?: boolean;
  pictures?: PictureConfig | null;
  contentFormat: 'auto' | 'string' | 'openai';
  specialTokens: Record<string, string>;
  kwargs: Record<string, Data>;
}
