import type { Budget } from '../budget';
import type { ChatConfig, ChatFormat, Conversation } from '../chat';
import { openChatFormat } from '../chat/formats';
import { refuseUnproven, type Unproven } from '../chat/traits';
import { uncountable } from '../refusals';
import {
  type EncodeOptions,
  openTokenizer,
  type Tokenizer,
  type TokenizerData,
  type TokenSegment,
  type Utf8Text,
} from '../tokenizer';
import { measureIds } from './ids';
import { ChatPictures, type Expanded } from './pictures';
import type { Pooling } from './pooling';
import { IdRuns } from './runs';
import { LoneSurrogate, SegmentEncoder, type SegmentIds } from './segment-encoder';

/** All that a thread needs to serve a model. It survives a structured clone. */
export interface ModelData {
  /** The same in every clone. */
  id: string;
  tokenizer: TokenizerData;
  chat: ChatConfig;
  maxModelLen: number | null;
  /** From config.json, so it includes the padding beyond the tokenizer's last id. */
  vocabSize: number | null;
  /** Sorts of chat that the model's server writes otherwise, and that are therefore refused. */
  unproven?: Unproven;
  pooling?: Pooling;
}

/** Text, ids that need no encoding, or a chat. */
export type Prompt = string | number[] | Conversation;

export const isChat = (prompt: Prompt | Utf8Text): prompt is Conversation =>
  typeof prompt === 'object' && 'messages' in prompt;

export interface PromptOptions extends EncodeOptions {
  /** Whether a picture or a character that cannot be counted gives a `gap`, and not an error. */
  partial?: boolean;
}

export interface Encoded extends SegmentIds, Pick<Expanded, 'pictures' | 'gap'> {
  /** What was encoded. */
  segments: readonly TokenSegment[];
}

/** What even an empty prompt costs. */
const PROMPT_STEPS = 40;

/** Turns one model's prompts into ids and back. Each thread has its own, with its own caches. */
export class ModelEngine {
  readonly tokenizer: Tokenizer;
  readonly format: ChatFormat;
  private readonly pictures: ChatPictures;
  private readonly encoder: SegmentEncoder;

  constructor(readonly model: ModelData) {
    this.tokenizer = openTokenizer(model.tokenizer);
    this.format = openChatFormat(model.chat, this.tokenizer);
    this.pictures = new ChatPictures(model.chat, this.tokenizer);
    this.encoder = new SegmentEncoder(this.tokenizer, model.id);
  }

  render(conversation: Conversation, budget: Budget) {
    return this.pictures.render(this.format, conversation, budget).segments;
  }

  async encode(prompt: Prompt | Utf8Text, options: PromptOptions, budget: Budget): Promise<Encoded> {
    budget.spend(PROMPT_STEPS);
    if (Array.isArray(prompt)) return { segments: [], ids: IdRuns.of(new Uint32Array(prompt)) };
    if (isChat(prompt)) return this.encodeChat(prompt, options, budget);
    const segments = [typeof prompt === 'string' ? { text: prompt, parsesSpecial: true } : prompt];
    const { ids, offsets, gap } = await this.encodeSegments(segments, options, budget);
    return { segments, ids, offsets, gap };
  }

  private async encodeChat(chat: Conversation, asked: PromptOptions, budget: Budget): Promise<Encoded> {
    const { format, model } = this;
    const { partial = false } = asked;
    if (model.unproven) refuseUnproven(chat, model.unproven, budget);
    const { encryptedAt } = chat;
    const hidden =
      encryptedAt && !format.ignoresEncrypted ? uncountable(encryptedAt, 'is encrypted reasoning') : undefined;
    if (hidden && !partial) throw hidden;
    const rendered = this.pictures.render(format, chat, budget);
    const { segments, pictures } = rendered;
    const options = format.isFinished ? { ...asked, addSpecialTokens: false } : asked;
    const encoding = await this.encodeSegments(segments, options, budget);
    const gap = hidden ?? encoding.gap;
    if (pictures.length === 0) return { segments, ids: encoding.ids, offsets: encoding.offsets, gap };
    const expanded = await this.pictures.expand(
      { ...encoding, ids: encoding.ids.toArray() },
      rendered,
      partial,
      budget,
    );
    return { segments, ...expanded, ids: IdRuns.of(expanded.ids), gap: expanded.gap ?? gap };
  }

  /** Half of an emoji in a tool's arguments must not hide the length of the rest. */
  private async encodeSegments(
    segments: TokenSegment[],
    options: PromptOptions,
    budget: Budget,
  ): Promise<Omit<Encoded, 'segments'>> {
    try {
      return await this.encoder.encode(segments, options, budget);
    } catch (gap) {
      if (!options.partial || !(gap instanceof LoneSurrogate)) throw gap;
      const whole = segments.map((it) => ('id' in it ? it : { ...it, text: it.text.toWellFormed(), parts: undefined }));
      return { ...(await this.encoder.encode(whole, options, budget)), gap };
    }
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, budget: Budget) {
    const size = measureIds(ids, this.tokenizer, this.model.vocabSize ?? 0, budget.limits);
    return this.tokenizer.decode(ids, { skipSpecialTokens, size }, budget);
  }
}

export const totalTokens = (encoded: Pick<Encoded, 'ids'>[]) => encoded.reduce((sum, { ids }) => sum + ids.length, 0);
