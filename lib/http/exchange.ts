import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import type { JsonBody } from '../api';
import { type ErrorCode, TokenizeError } from '../errors';
import type { JobInput, JobName } from '../jobs';
import { log } from '../logger';
import { BACKEND, Model } from '../models/model';
import { dispatch } from '../threads/dispatch';
import { readBody } from './body';
import { Claim } from './capacity';
import type { Config } from './options';
import type { Route } from './route';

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
  /** The client's `X-Request-Id`, or a random one. */
  readonly id: string;
  readonly requestId: string;
  modelName: string | undefined;
  tokens: number | undefined;
  private readonly claim: Claim;
  private readonly started = performance.now();

  constructor(
    readonly config: Config,
    readonly route: Route,
    readonly req: Request,
    readonly res: Response,
  ) {
    const sent = req.headers['x-request-id'];
    this.id = typeof sent === 'string' && USABLE_ID.test(sent) ? sent : randomUUID();
    this.requestId = `tokenize-${this.id}`;
    this.claim = new Claim(config.capacity);
  }

  /** Runs a job on the body, with the model that it names. */
  async run<Name extends JobName>(name: Name, inputOf: (body: JsonBody) => JobInput<Name>) {
    const { workers } = this.config;
    const policy = this.config.policyFor(this.req);
    const body = await readBody(this.req, this.claim);
    const placement = { workers, size: body.bytes.length, isAbandoned: () => this.res.destroyed };
    let model: Model;
    try {
      model = await this.findModel(await dispatch({ name: 'modelName', input: body, policy }, placement));
    } catch (error) {
      // The name was found without parsing, so a malformed body may be the real cause.
      if (error instanceof TokenizeError && error.status < 500)
        await dispatch({ name: 'checkJson', input: body, policy }, placement);
      throw error;
    }
    return { model, result: await model[BACKEND].run({ name, input: inputOf(body), policy }, placement) };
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
    if (!res.hasHeader('X-Request-Id')) res.setHeader('X-Request-Id', this.id);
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
    const { modelName: model, tokens, requestId } = this;
    const route = this.route.path;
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
