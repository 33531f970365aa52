import type { ErrorRequestHandler } from 'express';
import { TokenizeError } from '../errors';
import { log } from '../logger';
import { Abandoned } from '../threads/pool';
import type { Exchange } from './exchange';

/** What our handlers pass to `next` in place of what they caught. */
export class Failure {
  constructor(
    readonly exchange: Exchange,
    readonly thrown: unknown,
    /** Whether the request goes on to the host's next handler, in place of an error reply. */
    readonly passesOn: (error: TokenizeError, exchange: Exchange) => boolean,
  ) {}
}

/** Sends every error that the router and the guard ever send. It follows each of our handlers, and nothing else. */
export const errorMiddleware: ErrorRequestHandler = (failure, _req, _res, next) => {
  if (!(failure instanceof Failure)) return next(failure);
  const { exchange, thrown } = failure;
  if (thrown instanceof Abandoned) return exchange.finish('client_gone', false);
  const error = explain(thrown, exchange);
  const passesOn = failure.passesOn(error, exchange);
  const headers = error.status === 503 ? { 'Retry-After': '1' } : undefined;
  if (!passesOn) exchange.send(error.status, Buffer.from(JSON.stringify(exchange.route.errors.write(error))), headers);
  exchange.finish(error.code, passesOn);
  if (passesOn) next();
};

/** The routers and guards that have lately warned of overload, which comes with many requests at once. */
const lately = new WeakSet<object>();
const WARNING_PAUSE_MS = 60_000;

function explain(thrown: unknown, { config, requestId }: Exchange) {
  const error =
    thrown instanceof TokenizeError
      ? thrown
      : new TokenizeError('server_error', "An internal error occurred. See the server's log.", null, { cause: thrown });
  if (error.code === 'server_error')
    log(config.logger, 'error', `Request ${JSON.stringify(requestId)} failed.`, error.cause);
  if (error.code === 'overloaded' && !lately.has(config)) {
    lately.add(config);
    setTimeout(() => lately.delete(config), WARNING_PAUSE_MS).unref();
    log(config.logger, 'warn', `Requests are being refused with 503. ${error.message}`);
  }
  return error;
}
