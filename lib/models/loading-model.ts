import { setTimeout } from 'node:timers/promises';
import { TokenizeError } from '../errors';
import type { Model } from './model';

const FIRST_DELAY = 1000;
const LONGEST_DELAY = 60_000;
/** How long a request waits for another try, which a Hub that hangs can drag out. */
const RETRY_PATIENCE = 2000;

/** Loads one model, once. After a failure, a request starts the next try, with growing pauses between tries. */
export class LoadingModel {
  readonly firstTry: Promise<Model>;
  private model?: Model;
  private attempt?: Promise<Model>;
  private failure?: TokenizeError;
  private delay = FIRST_DELAY;
  private retryAt = 0;

  constructor(
    private readonly name: string,
    private readonly load: () => Promise<Model>,
    private readonly onFailure: (failure: TokenizeError) => void,
  ) {
    this.firstTry = this.start();
  }

  get(): Model | Promise<Model> {
    const { model, failure } = this;
    if (model) return model;
    if (!failure) return this.firstTry;
    if (!this.attempt && performance.now() < this.retryAt) return Promise.reject(failure);
    const impatience = setTimeout(RETRY_PATIENCE, undefined, { ref: false }).then(() => Promise.reject(failure));
    return Promise.race([this.attempt ?? this.start(), impatience]);
  }

  private start() {
    this.attempt = this.tryOnce();
    return this.attempt;
  }

  private async tryOnce() {
    try {
      this.model = await this.load();
      return this.model;
    } catch (error) {
      const isKnown = error instanceof TokenizeError;
      const message = `Model ${JSON.stringify(this.name)} failed to load. ${isKnown ? error.message : "See the server's log."}`;
      this.failure = new TokenizeError('model_unavailable', message, null, { cause: isKnown ? error.cause : error });
      this.retryAt = performance.now() + this.delay;
      this.delay = Math.min(2 * this.delay, LONGEST_DELAY);
      this.onFailure(this.failure);
      throw this.failure;
    } finally {
      this.attempt = undefined;
    }
  }
}
