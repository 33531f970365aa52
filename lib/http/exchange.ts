import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import { type ErrorCode, TokenizeError } from '../errors';
import { log } from '../logger';
import { DATA, Model } from '../model/model';
import type { Api } from '../protocol';
import { dispatch } from '../work/dispatch';
import { readBody } from './body';
import { Claim } from './capacity';
import type { Config } from './options';

/** What happened to one request. It never holds prompt text. */
export interface RequestEvent {
  /** One of a fixed few, such as `/tokenize`, whatever the path's prefix and spelling. */
  route: string;
  /** The name that the resolver found a model for. */
  model: string | undefined;
  tokens: number | undefined;
  durationMs: number;
  outcome: 'ok' | 'client_gone' | ErrorCode;
  /** Whether the request went on to the host's next handler. */
  passedOn: boolean;
  requestId: string;
}

const USABLE_ID = /^[\x20-\x7e]{1,128}$/;
const warnedOfNoLimit = new WeakSet<Model>();

/** One request on its way through the body, the resolver and a job. */
export class Exchange {
  readonly requestId: string;
  modelName: string | undefined;
  tokens: number | undefined;
  private readonly idBase: string;
  private readonly claim: Claim;
  private readonly started = performance.now();

  constructor(
    readonly config: Config,
    private readonly route: string,
    readonly req: Request,
    readonly res: Response,
  ) {
    const sent = req.headers['x-request-id'];
    this.idBase = typeof sent === 'string' && USABLE_ID.test(sent) ? sent : randomUUID();
    this.requestId = `tokenize-${this.idBase}`;
    this.claim = new Claim(config.capacity);
  }

  /** Runs a job on the body and the model that it names. A large body is parsed on a worker for each of the two. */
  async run<Name extends 'answer' | 'count'>(job: Name, api: Api) {
    const { policy, workers } = this.config;
    const body = await readBody(this.req, this.claim);
    const placement = { workers, size: body.bytes.length, isAbandoned: () => this.res.destroyed };
    const model = await this.findModel(await dispatch('modelName', { body, limits: policy.limits }, placement));
    return { model, result: await dispatch(job, { model: model[DATA], api, body, policy }, placement) };
  }

  async findModel(requested: string | undefined) {
    const { resolver, defaultModel, logger } = this.config;
    const name = requested ?? defaultModel;
    const model = await resolver(name, { req: this.req, requestId: this.requestId });
    if (!model) throw modelNotFound(name);
    if (!(model instanceof Model))
      throw new TypeError('A resolver must return a model from loadModel, createModel or fromTransformers.');
    this.modelName = name;
    if (model.maxModelLen === null && !warnedOfNoLimit.has(model)) {
      warnedOfNoLimit.add(model);
      log(
        logger,
        'warn',
        `The context length of model ${quote(name ?? 'default')} is unknown. Set its maxModelLen option.`,
      );
    }
    return model;
  }

  send(status: number, json: string | Uint8Array, headers?: Record<string, string>) {
    const { req, res } = this;
    req.resume();
    // The host may have answered meanwhile, on a timeout of its own.
    if (res.headersSent) return;
    if (!res.hasHeader('X-Request-Id')) res.setHeader('X-Request-Id', this.idBase);
    res.writeHead(status, {
      'Content-Type': 'application/json; charset=utf-8',
      'Content-Length': Buffer.byteLength(json),
      ...headers,
    });
    res.end(json);
  }

  finish(outcome: RequestEvent['outcome'], passedOn: boolean) {
    const { req, res, claim, config } = this;
    // A reply that waits for a slow client is memory in flight too.
    if (passedOn || res.destroyed || res.writableFinished) claim.release();
    else res.once('close', () => claim.release());
    // Node discards an unread body after the reply, but not one that we have begun to read.
    if (passedOn) res.once('finish', () => req.readableFlowing === null && req.resume());
    if (!config.onRequest) return;
    const { route, modelName: model, tokens, requestId } = this;
    const event = { route, model, tokens, durationMs: performance.now() - this.started, outcome, passedOn, requestId };
    const report = async () => config.onRequest?.(event);
    report().catch((error) => log(config.logger, 'error', 'The onRequest hook failed.', error));
  }
}

const quote = (name: string) => JSON.stringify(name.slice(0, 100));

function modelNotFound(name: string | undefined) {
  const message =
    name === undefined
      ? 'The request names no model, and there is no default. Set "model".'
      : `The model ${quote(name)} does not exist here. Set "model" to a served name.`;
  return new TokenizeError('model_not_found', message, 'model');
}
