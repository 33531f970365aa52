import type { Budget } from '../../budget';
import { modelUnavailable, TokenizeError } from '../../errors';
import { type Call, complaintOf, jsonOf, lacksModel, lacksRoute, type Reply, sizeOf } from '../reply';

/** What a server has said so far on one request. */
export interface Transcript {
  /** The replies to each round of calls. */
  rounds: Reply[][];
  /** The routes that it is known to lack. */
  missing: readonly string[];
}

/** Stops a script, which runs again once these calls have their replies. */
export class Pending {
  constructor(readonly calls: Call[]) {}
}

export class MissingRoute extends TokenizeError {
  constructor(path: string, advice = '') {
    super('unsupported_content', `Only the model's server can answer this, and it does not serve ${path}.${advice}`);
  }
}

const TOO_LONG = /maximum (context|model) length/;

function failureOf(path: string, reply: Reply) {
  if (lacksRoute(reply)) return new MissingRoute(path);
  const said = complaintOf(reply);
  if (lacksModel(reply)) return new TokenizeError('model_not_found', `The model's server says: ${said}`, 'model');
  if (reply.status === 500) return modelUnavailable(`The model's server fails on this request: ${said}`);
  if (TOO_LONG.test(said)) return new TokenizeError('context_length_exceeded', said);
  const code = reply.status === 413 ? 'request_too_large' : 'invalid_request_error';
  return new TokenizeError(code, `The model's server refuses this request: ${said}`);
}

/**
 * Lets a job talk to a server in straight-line code. Bodies and replies may be large, so they are written and parsed in
 * a job; but a job does no I/O. So a call that has no reply yet stops the job, and the host runs it again with the reply.
 */
export class Replay {
  private round = 0;

  constructor(
    private readonly transcript: Transcript,
    private readonly budget: Budget,
  ) {}

  /** Gives the JSON of each reply, or throws what the first failure means for our client. */
  postAll(path: string, write: () => string[]): unknown[] {
    if (this.transcript.missing.includes(path)) throw new MissingRoute(path);
    const replies = this.transcript.rounds[this.round++];
    if (!replies) throw new Pending(write().map((text) => ({ path, body: new TextEncoder().encode(text) })));
    const failed = replies.find(({ status }) => status !== 200);
    if (failed) throw failureOf(path, failed);
    this.budget.spend(sizeOf(replies));
    return replies.map(jsonOf);
  }

  post(path: string, write: () => string) {
    return this.postAll(path, () => [write()])[0];
  }
}

/** The first way that works. A refusal says more than a missing route, so it is the one to be thrown. */
export function firstOf<T>(...ways: (() => T)[]): T {
  let failure: TokenizeError | undefined;
  for (const way of ways) {
    try {
      return way();
    } catch (error) {
      if (!(error instanceof TokenizeError)) throw error;
      if (!failure || !(error instanceof MissingRoute)) failure = error;
    }
  }
  throw failure;
}
