import { once, setMaxListeners } from 'node:events';
import type { Pool } from 'undici';
import { TokenizeError } from '../errors';
import { Abandoned } from '../threads/pool';
import type { Address } from './options';
import { type Call, complaintOf, jsonOf, type Reply } from './reply';

/** Lists the resolvers that a call has passed, so that one can tell its own call when it comes back. */
export const VIA_HEADER = 'x-tokenize-router-via';

/** Error replies are read on the host's thread, so only this much of one is kept. */
const ERROR_BYTES = 64 * 1024;

/** The server gave no usable reply. The message, which clients see, names no address; `reason` is for the operator. */
export class ServerDown extends TokenizeError {
  constructor(
    readonly reason: string,
    /** Whether other requests are the cause. They must not get this one past the guard as uncountable. */
    isBusy = false,
  ) {
    super('model_unavailable', "The model's server has to be asked, and gave no answer. Try again.", null, {
      cause: new Error(reason),
      uncountable: !isBusy,
    });
  }
}

export interface Bounds {
  timeoutMs: number;
  concurrency: number;
  replyBytes: number;
}

/** On whose behalf calls are made. */
export interface Caller {
  via: readonly string[];
  departure?: AbortSignal;
}

/** The only way to a server. It sends no header of a client's, and follows no redirect. */
export class Connection {
  private readonly pool: Pool;
  private readonly prefix: string;
  readonly #apiKey: string | undefined;
  private openCalls = 0;

  constructor(
    { url, apiKey }: Address,
    private readonly bounds: Bounds,
  ) {
    const { origin } = new URL(url);
    // Loaded late: most hosts have no upstream.
    const undici: typeof import('undici') = require('undici');
    this.pool = new undici.Pool(origin, {
      connections: bounds.concurrency,
      // Over HTTP/2 one connection would carry many calls at once.
      allowH2: false,
      maxResponseSize: bounds.replyBytes,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    this.prefix = url.slice(origin.length);
    this.#apiKey = apiKey;
  }

  /** The calls share one deadline, and the first failure ends them all. */
  async send(calls: Call[], { via, departure }: Caller): Promise<Reply[]> {
    if (departure?.aborted) throw new Abandoned();
    const { timeoutMs, concurrency } = this.bounds;
    const isQueued = this.openCalls >= concurrency;
    this.openCalls += calls.length;
    const ending = new AbortController();
    const { signal } = ending;
    setMaxListeners(0, signal);
    const timer = setTimeout(
      () => ending.abort(new ServerDown(`no answer within ${timeoutMs} ms`, isQueued)),
      timeoutMs,
    );
    const leave = () => ending.abort(new Abandoned());
    departure?.addEventListener('abort', leave);
    // A call that waits for a connection would notice the signal only when its turn came.
    const ended = once(signal, 'abort').then(() => Promise.reject(signal.reason));
    try {
      return await Promise.race([Promise.all(calls.map((call) => this.sendOne(call, via, signal))), ended]);
    } catch (error) {
      if (error instanceof ServerDown || error instanceof Abandoned) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      throw new ServerDown(message || String(code));
    } finally {
      this.openCalls -= calls.length;
      clearTimeout(timer);
      departure?.removeEventListener('abort', leave);
      ending.abort();
    }
  }

  close() {
    return this.pool.destroy();
  }

  private async sendOne({ path, body }: Call, via: readonly string[], signal: AbortSignal): Promise<Reply> {
    const headers = {
      [VIA_HEADER]: via.join(', '),
      ...(body && { 'content-type': 'application/json' }),
      ...(this.#apiKey && { authorization: `Bearer ${this.#apiKey}` }),
    };
    const method = body ? 'POST' : 'GET';
    const response = await this.pool.request({ method, path: this.prefix + path, headers, body, signal });
    const status = response.statusCode;
    const bytes = await response.body.bytes();
    if (status === 200) return { status, bytes };
    const reply = { status, bytes: this.withoutKey(bytes.subarray(0, ERROR_BYTES)) };
    if (status < 400) throw new ServerDown(`${path} answers ${status}, and redirects are not followed`);
    if (status === 401) throw new ServerDown(`${path} answers 401: the API key is missing or wrong`);
    if ([408, 429].includes(status) || status > 501)
      throw new ServerDown(`${path} fails: ${complaintOf(reply).replace(/\.$/, '')}`, status === 429);
    return reply;
  }

  /** A server may quote the request's headers in its error, which is passed on. */
  private withoutKey(bytes: Uint8Array) {
    const key = this.#apiKey;
    if (!key) return bytes;
    const hide = (_name: string, value: unknown) => (typeof value === 'string' ? value.replaceAll(key, '***') : value);
    return Buffer.from(JSON.stringify(jsonOf({ bytes }) ?? null, hide));
  }
}
