import type { Budget } from '../budget';
import type { ChatConfig, ChatFormat, Conversation } from '../chat';
import { openChatFormat } from '../chat/formats';
import { refuseUnproven, type Unproven } from '../chat/traits';
import {
  type EncodeOptions,
  type Encoding,
  openTokenizer,
  type Tokenizer,
  type TokenizerData,
  type TokenSegment,
} from '../tokenizer';
import { measureIds } from './ids';
import { ChatPictures, type Expanded } from './pictures';
import type { Pooling } from './pooling';
import { LoneSurrogate, SegmentEncoder } from './segment-encoder';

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

export interface PromptOptions extends EncodeOptions {
  /** Whether a picture or a character that cannot be counted gives a `gap`, and not an error. */
  partial?: boolean;
}

export interface Encoded extends Expanded {
  /** What was encoded. */
  segments: readonly TokenSegment[];
}

/** What even an empty prompt costs. */
const PROMPT_STEPS = 40;

/** Turns one model's prompts into ids and back. Each thread has its own, with its own caches. */
export class ModelEngine {
  readonly tokenizer: Tokenizer;
  private readonly format: ChatFormat;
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

  async encode(prompt: Prompt, options: PromptOptions, budget: Budget): Promise<Encoded> {
    budget.spend(PROMPT_STEPS);
    if (Array.isArray(prompt)) return { segments: [], ids: new Uint32Array(prompt) };
    if (typeof prompt !== 'string' && this.format.isFinished) options = { ...options, addSpecialTokens: false };
    if (typeof prompt !== 'string' && this.model.unproven) refuseUnproven(prompt, this.model.unproven, budget);
    const rendered =
      typeof prompt === 'string'
        ? { segments: [{ text: prompt, parsesSpecial: true }], pictures: [] }
        : this.pictures.render(this.format, prompt, budget);
    const { segments, pictures } = rendered;
    const encoding: Expanded = await (options.partial
      ? this.encodePartly(segments, options, budget)
      : this.encoder.encode(segments, options, budget));
    if (pictures.length === 0) return { segments, ids: encoding.ids, offsets: encoding.offsets, gap: encoding.gap };
    const expanded = await this.pictures.expand(encoding, rendered, options.partial ?? false, budget);
    return { segments, ...expanded, gap: expanded.gap ?? encoding.gap };
  }

  async encodeAll(prompts: Prompt[], options: PromptOptions, budget: Budget) {
    const encoded: Encoded[] = [];
    for (const prompt of prompts) encoded.push(await this.encode(prompt, options, budget));
    return encoded;
  }

  /** Half of an emoji in a tool's arguments must not hide the length of the rest. */
  private async encodePartly(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget) {
    try {
      return await this.encoder.encode(segments, options, budget);
    } catch (gap) {
      if (!(gap instanceof LoneSurrogate)) throw gap;
      const whole = segments.map((it) => ('id' in it ? it : { ...it, text: it.text.toWellFormed(), parts: undefined }));
      return { ...(await this.encoder.encode(whole, options, budget)), gap };
    }
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, budget: Budget) {
    const size = measureIds(ids, this.tokenizer, this.model.vocabSize ?? 0, budget.limits);
    return this.tokenizer.decode(ids, { skipSpecialTokens, size }, budget);
  }
}

export const totalTokens = (encoded: Encoding[]) => encoded.reduce((sum, { ids }) => sum + ids.length, 0);
