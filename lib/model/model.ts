import { invalidRequest } from '../errors';
import type { Limits } from '../limits';
import type { ChatBody } from '../protocol';
import type { Engine } from '../tokenizer';
import { dispatch } from '../work/dispatch';
import { jsonBodyOf } from '../work/json-body';
import type { ModelData } from '../work/runtime';

/** How the router reaches a model's tables. Not exported from the package. */
export const DATA = Symbol('data');

export interface ChatTokens {
  tokens: Uint32Array;
  /** The text that the template rendered. */
  prompt: string;
}

/** Made by `loadModel`, `createModel` or `fromTransformers`. Large inputs are handled off the calling thread. */
export class Model {
  readonly engine: Engine;
  readonly maxModelLen: number | null;
  readonly [DATA]: ModelData;

  constructor(
    data: ModelData,
    /** The reply of `GET /tokenizer_info`. */
    readonly tokenizerInfo: object,
    private readonly limits: Limits,
    private readonly workers: number,
  ) {
    this[DATA] = data;
    this.engine = data.tokenizer.bpe ? 'bpe' : 'general';
    this.maxModelLen = data.maxModelLen;
  }

  async encode(text: string, { addSpecialTokens = true } = {}): Promise<Uint32Array> {
    if (typeof text !== 'string') throw invalidRequest('encode takes a string.');
    const input = { model: this[DATA], limits: this.limits, text, addSpecialTokens };
    return (await dispatch('encode', input, { workers: this.workers, size: text.length })).bulk;
  }

  async decode(ids: ArrayLike<number>, { skipSpecialTokens = false } = {}): Promise<string> {
    if (!Array.isArray(ids) && !ArrayBuffer.isView(ids)) throw invalidRequest('decode takes an array of ids.');
    const input = { model: this[DATA], limits: this.limits, ids, skipSpecialTokens };
    return dispatch('decode', input, { workers: this.workers, size: ids.length });
  }

  /** Takes the chat form of `POST /tokenize`: as a value, or as JSON text, which keeps spellings such as `1.0`. */
  async tokenizeChat(chat: ChatBody | string, { trustRequestChatTemplate = false } = {}): Promise<ChatTokens> {
    const body = typeof chat === 'string' ? { bytes: Buffer.from(chat), charset: 'utf-8' } : jsonBodyOf(chat);
    const policy = { limits: this.limits, trustRequestChatTemplate };
    const placement = { workers: this.workers, size: body.bytes.length };
    const { prompt, bulk } = await dispatch(
      'chat',
      { model: this[DATA], api: 'tokenizeChat', body, policy },
      placement,
    );
    return { tokens: bulk, prompt };
  }
}
