import { type ChatBody, jsonBodyOf } from '../api';
import { invalidRequest } from '../errors';
import type { JobInput, JobName } from '../jobs';
import type { Limits } from '../limits';
import type { Engine } from '../tokenizer';
import type { Backend } from './backend';

/** How the router reaches a model's backend. Not exported from the package. */
export const BACKEND = Symbol('backend');

export interface ChatTokens {
  tokens: Uint32Array;
  /** The text that was encoded. */
  prompt: string;
}

/** Made by `loadModel`, `createModel` or `fromTransformers`. Large inputs are handled off the calling thread. */
export class Model {
  readonly engine: Engine;
  readonly maxModelLen: number | null;
  /** The reply of `GET /tokenizer_info`. */
  readonly tokenizerInfo: object;
  readonly [BACKEND]: Backend;

  constructor(
    facts: Pick<Model, 'engine' | 'maxModelLen' | 'tokenizerInfo'>,
    backend: Backend,
    /** For the model's own methods. */
    private readonly settings: { limits: Limits; workers: number },
  ) {
    this.engine = facts.engine;
    this.maxModelLen = facts.maxModelLen;
    this.tokenizerInfo = facts.tokenizerInfo;
    this[BACKEND] = backend;
  }

  async encode(text: string, { addSpecialTokens = true } = {}): Promise<Uint32Array> {
    if (typeof text !== 'string') throw invalidRequest('encode takes a string.');
    return (await this.run('encode', { text, addSpecialTokens }, text.length)).bulk;
  }

  async decode(ids: ArrayLike<number>, { skipSpecialTokens = false } = {}): Promise<string> {
    if (!Array.isArray(ids) && !ArrayBuffer.isView(ids)) throw invalidRequest('decode takes an array of ids.');
    return this.run('decode', { ids, skipSpecialTokens }, ids.length);
  }

  /** Takes the chat form of `POST /tokenize`: as a value, or as JSON text, which keeps spellings such as `1.0`. */
  async tokenizeChat(chat: ChatBody | string, { trustRequestChatTemplate = false } = {}): Promise<ChatTokens> {
    const body = typeof chat === 'string' ? { bytes: Buffer.from(chat), charset: 'utf-8' } : jsonBodyOf(chat);
    const { prompt, bulk } = await this.run(
      'chat',
      { api: 'tokenizeChat', body },
      body.bytes.length,
      trustRequestChatTemplate,
    );
    return { tokens: bulk, prompt };
  }

  private run<Name extends JobName>(name: Name, input: JobInput<Name>, size: number, trustRequestChatTemplate = false) {
    const { limits, workers } = this.settings;
    return this[BACKEND].run({ name, input, policy: { limits, trustRequestChatTemplate } }, { workers, size });
  }
}
