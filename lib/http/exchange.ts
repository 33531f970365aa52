import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import { type JsonBody, sizeOfBody } from '../api/json-body';
import { sizeOf, type WrittenJson } from '../api/json-writer';
import { TokenizeError } from '../errors';
import type { JobInput, JobName } from '../jobs';
import { log } from '../logger';
import { BACKEND, type Model } from '../models/model';
import { dispatch, type Placement } from '../threads/dispatch';
import { RequestBody } from './body';
import { Claim } from './claim';
import type { RequestEvent } from './event';
import { findModel, quote } from './find-model';
import { gather } from './gather';
import type { Config } from './options';
import { departureFrom, writeReply } from './reply';
import type { Route } from './route';
import { needsToolsCheck, noteToolsCheck } from './tools-warning';

export type { RequestEvent };

const USABLE_ID = /^[\x20-\x7e]{1,128}$/;

/** One request on its way through the body, the resolver and a job. */
export class Exchange {
  /** The client's `X-Request-Id`, or a random one. */
  readonly id: string;
  readonly requestId: string;
  modelName: string | undefined;
  tokens: number | undefined;
  private askedBecause: string | undefined;
  private departure: AbortSignal | undefined;
  private readonly claim: Claim;
  private readonly body: RequestBody;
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
    this.body = new RequestBody(req, this.claim);
  }

  /** Runs a job on the body, with the model that it names. */
  async run<Name extends JobName>(name: Name, inputOf: (body: JsonBody) => JobInput<Name>) {
    const policy = this.config.policyFor(this.req);
    const body = await this.body.read();
    await gather();
    const placement = this.placement(sizeOfBody(body));
    let model: Model;
    try {
      model = await this.findModel(await dispatch({ name: 'modelName', input: body, policy }, placement));
    } catch (error) {
      // The name was found without parsing, so a malformed body may be the real cause.
      if (error instanceof TokenizeError && error.status < 500)
        await dispatch({ name: 'checkJson', input: body, policy }, placement);
      throw error;
    }
    const job = { name, input: { checkTools: needsToolsCheck(model), ...inputOf(body) }, policy };
    const result = await this.withRoomForReply(() => model[BACKEND].run(job, placement));
    noteToolsCheck(result, model, quote(this.modelName), this.config.logger);
    return { model, result };
  }

  /** Gives the host's next handler this JSON in place of the client's. */
  replaceBody(json: Uint8Array) {
    this.body.replace(json);
  }

  async findModel(requested: string | undefined) {
    const { config, req, requestId } = this;
    const name = requested ?? config.defaultModel;
    const model = await findModel(config, name, { req, requestId });
    // An upstream's default is known only now.
    this.modelName = name ?? config.defaultModel;
    return model;
  }

  send(status: number, json: WrittenJson, headers?: Record<string, string>) {
    const { req, res } = this;
    this.body.handBack();
    req.resume();
    // The host may have answered meanwhile, on a timeout of its own.
    if (res.headersSent) return this.claim.release();
    const size = sizeOf(json);
    if (!res.hasHeader('X-Request-Id')) res.setHeader('X-Request-Id', this.id);
    res.writeHead(status, {
      'Content-Type': 'application/json; charset=utf-8',
      'Content-Length': size,
      ...headers,
    });
    writeReply(res, json, size, this.claim);
  }

  finish(outcome: RequestEvent['outcome'], passedOn: boolean) {
    const { req, res, claim, config } = this;
    if (passedOn || outcome === 'client_gone') claim.release();
    if (passedOn) {
      this.body.handBack();
      // Node discards an unread body after the reply, but not one that we have begun to read.
      res.once('finish', () => req.readableFlowing === null && req.resume());
    }
    if (!config.onRequest) return;
    const { modelName: model, tokens, askedBecause, requestId } = this;
    const event: RequestEvent = {
      route: this.route.path,
      model,
      tokens,
      durationMs: performance.now() - this.started,
      outcome,
      passedOn,
      answeredBy: askedBecause === undefined ? 'local' : 'upstream',
      askedBecause,
      requestId,
    };
    const report = async () => config.onRequest?.(event);
    report().catch((error) => log(config.logger, 'error', 'The onRequest hook failed.', error));
  }

  private placement(size: number): Placement {
    return {
      workers: this.config.workers,
      size,
      departure: () => (this.departure ??= departureFrom(this.res)),
      onAsk: (reason) => {
        this.askedBecause = reason;
      },
    };
  }

  /** A reply's size is known only once it is made. If there is no room for it, it is dropped, and made again later. */
  private withRoomForReply<T>(make: () => Promise<T>) {
    if (!('answer' in this.route)) return make();
    return make().then((result) => {
      const { bulk } = result as { bulk?: WrittenJson };
      const room = bulk && this.claim.holdReply(sizeOf(bulk));
      return room ? room.then(make) : result;
    });
  }
}
