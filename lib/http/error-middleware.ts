import type { NextFunction } from 'express';
import { type ErrorCode, TokenizeError } from '../errors';
import { log } from '../logger';
import { Abandoned } from '../work/pool';
import type { Exchange } from './exchange';

export type ErrorShape = (error: TokenizeError) => object;

export const openAiError: ErrorShape = ({ message, status, param, code }) => ({
  error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', param, code },
});

const ANTHROPIC_TYPES: Partial<Record<ErrorCode, string>> = {
  model_not_found: 'not_found_error',
  request_too_large: 'request_too_large',
  overloaded: 'overloaded_error',
};

/** This shape has no field for the code, so the message carries it. */
export const anthropicError: ErrorShape = ({ message, status, code }) => ({
  type: 'error',
  error: {
    type: ANTHROPIC_TYPES[code] ?? (status >= 500 ? 'api_error' : 'invalid_request_error'),
    message: `${message} (${code})`,
  },
});

export interface Handler {
  shape: ErrorShape;
  /** Resolves to whether the request goes on to the host's next handler. */
  handle(exchange: Exchange): Promise<boolean>;
  /** Whether a request that failed so goes on as well, in place of an error reply. */
  passesOn?(error: TokenizeError, exchange: Exchange): boolean;
}

/**
 * Runs a handler, and sends every error that the router and the guard ever send. It wraps our handlers where Express's
 * error middleware would follow them, so the host's errors never reach it, and ours never reach the host's.
 */
export async function withErrors(handler: Handler, exchange: Exchange, next: NextFunction) {
  let outcome: Parameters<Exchange['finish']>[0] = 'ok';
  let passesOn = false;
  try {
    passesOn = await handler.handle(exchange);
  } catch (thrown) {
    if (thrown instanceof Abandoned) return exchange.finish('client_gone', false);
    const error = explain(thrown, exchange);
    outcome = error.code;
    passesOn = handler.passesOn?.(error, exchange) ?? false;
    const headers = error.status === 503 ? { 'Retry-After': '1' } : undefined;
    if (!passesOn) exchange.send(error.status, JSON.stringify(handler.shape(error)), headers);
  }
  exchange.finish(outcome, passesOn);
  if (passesOn) next();
}

function explain(thrown: unknown, { config, requestId }: Exchange) {
  const error =
    thrown instanceof TokenizeError
      ? thrown
      : new TokenizeError('server_error', "An internal error occurred. See the server's log.", null, { cause: thrown });
  if (error.code === 'server_error')
    log(config.logger, 'error', `Request ${JSON.stringify(requestId)} failed.`, error.cause);
  return error;
}
