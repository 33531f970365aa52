import type { ChatBody } from '../api';
import { methodBody } from '../api/method-body';
import { invalidRequest, type TokenizeError } from '../errors';
import type { JobInput, JobName } from '../jobs';
import type { Limits } from '../limits';
import { checkOptions } from '../options';
import type { Engine } from '../tokenizer';
import type { Backend } from './backend';
import {
  APIS,
  type ChatOptions,
  type CountOptions,
  type FitOptions,
  METHOD_RULES,
  type SplitOptions,
  type TruncateOptions,
} from './method-options';

/** How the router reaches a model's backend. Not exported from the package. */
export const BACKEND = Symbol('backend');
/** The error for work that needs the context length, if that is in a file which the cache lacks. */
export const NO_LENGTH = Symbol('no length');

export interface ChatTokens {
  tokens: Uint32Array;
  /** The text that was encoded. */
  prompt: string;
}

export interface Fitted<Body> {
  /** In the form that it was given in: a value, or JSON text. */
  body: Body;
  promptTokens: number;
  /** How many messages, or input items, are gone. */
  dropped: number;
}

/** `text` is `whole.slice(start, end)`. */
export interface Chunk {
  text: string;
  start: number;
  end: number;
}

const optionsOf = <Options extends object>(method: keyof typeof METHOD_RULES, options: Options) =>
  checkOptions(method, options, METHOD_RULES[method]);

function checkText(method: string, text: unknown) {
  if (typeof text !== 'string') throw invalidRequest(`${method} takes a string.`);
}

/** Made by `loadModel`, `createModel` or `fromTransformers`. Large inputs are handled off the calling thread. */
export class Model {
  /** `upstream` if no files are loaded, and the model's server is asked. */
  readonly engine: Engine | 'upstream';
  readonly maxModelLen: number | null;
  /** The reply of `GET /tokenizer_info`. */
  readonly tokenizerInfo: object;
  readonly [BACKEND]: Backend;
  readonly [NO_LENGTH]?: TokenizeError;

  constructor(
    facts: Pick<Model, 'engine' | 'maxModelLen' | 'tokenizerInfo' | typeof NO_LENGTH>,
    backend: Backend,
    /** For the model's own methods. */
    private readonly settings: { limits: Limits; workers: number },
  ) {
    this.engine = facts.engine;
    this.maxModelLen = facts.maxModelLen;
    this.tokenizerInfo = facts.tokenizerInfo;
    this[BACKEND] = backend;
    this[NO_LENGTH] = facts[NO_LENGTH];
  }

  /** With `pair`, the ids of a query and a document, as a reranker takes them. An empty document is none. */
  async encode(text: string, options: { addSpecialTokens?: boolean; pair?: string } = {}): Promise<Uint32Array> {
    const { addSpecialTokens = true, pair } = optionsOf('encode', options);
    checkText('encode', text);
    const input = { text, addSpecialTokens, pair: pair || undefined };
    return (await this.run('encode', input, text.length + (pair?.length ?? 0))).bulk;
  }

  async decode(ids: ArrayLike<number>, options: { skipSpecialTokens?: boolean } = {}): Promise<string> {
    const { skipSpecialTokens = false } = optionsOf('decode', options);
    if (!Array.isArray(ids) && !ArrayBuffer.isView(ids)) throw invalidRequest('decode takes an array of ids.');
    return this.run('decode', { ids, skipSpecialTokens }, ids.length);
  }

  /** Takes the chat form of `POST /tokenize`: as a value, or as JSON text, which keeps spellings such as `1.0`. */
  async tokenizeChat(chat: ChatBody | string, options: ChatOptions = {}): Promise<ChatTokens> {
    const trust = optionsOf('tokenizeChat', options);
    const body = methodBody(chat);
    const { prompt, bulk } = await this.run('chat', { api: 'tokenizeChat', body }, body.bytes.length, trust);
    return { tokens: bulk, prompt };
  }

  /** The tokens of a request's prompt, or of all its prompts. */
  async count(request: object | string, options: CountOptions = {}): Promise<number> {
    const { api = 'chat', ...trust } = optionsOf('count', options);
    const body = methodBody(request);
    return (await this.run('count', { api: APIS[api], body, checkApi: true }, body.bytes.length, trust)).promptTokens;
  }

  /** A chat without its oldest turns. System messages, the tools and the last turn stay. */
  fit(chat: string, options?: FitOptions): Promise<Fitted<string>>;
  fit<Body extends object>(chat: Body, options?: FitOptions): Promise<Fitted<Body>>;
  async fit(chat: object | string, options: FitOptions = {}) {
    const { api = 'chat', maxTokens = this.contextFor('fit') - 1, ...trust } = optionsOf('fit', options);
    const body = methodBody(chat);
    const { json, ...counts } = await this.run('fit', { api: APIS[api], body, maxTokens }, body.bytes.length, trust);
    if (json === undefined) return { body: chat, ...counts };
    return { body: typeof chat === 'string' ? json : JSON.parse(json), ...counts };
  }

  /** Cuts a text into chunks that each encode to at most `maxTokens`: at paragraphs, else sentences, else words. */
  async split(text: string, options: SplitOptions = {}): Promise<Chunk[]> {
    const { maxTokens = this.contextFor('split'), overlap = 0 } = optionsOf('split', options);
    if (overlap >= maxTokens) throw new TypeError('split: "overlap" must be less than "maxTokens".');
    checkText('split', text);
    const { bulk } = await this.run('split', { text, maxTokens, overlap }, text.length);
    return Array.from({ length: bulk.length / 2 }, (_, at) => {
      const [start, end] = [bulk[2 * at], bulk[2 * at + 1]];
      return { text: text.slice(start, end), start, end };
    });
  }

  /** The longest start of a text that encodes to at most `maxTokens`, and parts no character. */
  async truncate(text: string, options: TruncateOptions = {}): Promise<string> {
    const { maxTokens = this.contextFor('truncate') } = optionsOf('truncate', options);
    checkText('truncate', text);
    return text.slice(0, await this.run('truncate', { text, maxTokens }, text.length));
  }

  private contextFor(method: string) {
    if (this.maxModelLen !== null) return this.maxModelLen;
    throw (
      this[NO_LENGTH] ?? new TypeError(`${method}: give "maxTokens", since this model's context length is unknown.`)
    );
  }

  private run<Name extends JobName>(name: Name, input: JobInput<Name>, size: number, trust?: ChatOptions) {
    const { limits, workers } = this.settings;
    const policy = { limits, trustRequestChatTemplate: trust?.trustRequestChatTemplate ?? false };
    return this[BACKEND].run({ name, input, policy }, { workers, size });
  }
}
