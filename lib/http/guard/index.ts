import type { RequestHandler } from 'express';
import type { JsonBody } from '../../api';
import { type ErrorCode, TokenizeError } from '../../errors';
import { APIS } from '../../models/method-options';
import { NO_LENGTH } from '../../models/model';
import { checkOptions } from '../../options';
import { errorMiddleware, Failure } from '../error-middleware';
import { Exchange } from '../exchange';
import { resolveConfig } from '../options';
import type { GuardedRoute } from '../route';
import { lowerField } from './lower';
import { GUARD_RULES, type GuardOptions } from './options';
import { guardedRoute } from './paths';
import { counted, type TokenCount, uncounted } from './token-count';
import { judge } from './verdict';
import { wordingOf } from './wording';

export type { GuardOptions, TokenCount };

/** Otherwise other clients' traffic, or a slow upload, would turn the guard off. */
const NEVER_PASSED: ErrorCode[] = ['overloaded', 'request_timeout'];
/** An upstream's own word that the prompt is too long, and our failure to find out. */
const MAYBE_TOO_LONG: ErrorCode[] = ['context_length_exceeded', 'server_error'];
/** These mostly pass as uncountable, but not for a padded body or an upstream that is only busy. */
const MOSTLY_UNCOUNTABLE: ErrorCode[] = ['request_too_large', 'model_unavailable'];

const mayBeTooLong = ({ code, uncountable }: TokenizeError) =>
  MAYBE_TOO_LONG.includes(code) || (MOSTLY_UNCOUNTABLE.includes(code) && !uncountable);

export function contextGuard(options: GuardOptions): RequestHandler {
  const {
    resolver,
    api,
    overflow,
    keepTokens,
    refuseTooLong = true,
    refuseUncountable = false,
    ...common
  } = checkOptions('contextGuard', options, GUARD_RULES);
  if (!resolver) throw new TypeError('contextGuard: give a "resolver", such as modelResolver(models).');
  const config = resolveConfig(common, () => resolver);

  async function check(exchange: Exchange, route: GuardedRoute): Promise<Failure | undefined> {
    let sent!: JsonBody;
    const { model, result: count } = await exchange.run('count', (body) => {
      sent = body;
      return { api: APIS[route.api], body, keepTokens, partial: true };
    });
    const { promptTokens } = count;
    // A request that could not be held to the limit must not look as if it had been.
    const gap = count.gap ?? (refuseTooLong ? model[NO_LENGTH] : undefined);
    const { maxModelLen } = model;
    const isJudged = refuseTooLong && maxModelLen !== null;
    const { refusal, lowerTo } = isJudged ? judge(count, maxModelLen, overflow, wordingOf(route)) : {};
    if (lowerTo) await lowerField(exchange, sent, count.completionField as string, lowerTo);

    record(exchange, gap ? uncounted(gap, promptTokens) : counted(count, exchange.modelName, maxModelLen, lowerTo));
    if (!gap) exchange.tokens = promptTokens;
    if (refusal) return new Failure(exchange, refusal, () => false);
    return gap && uncountable(exchange, new TokenizeError(gap.code, gap.message, gap.param), promptTokens);
  }

  const uncountable = (exchange: Exchange, thrown: unknown, atLeast?: number) =>
    new Failure(exchange, thrown, (error) => {
      const tokenCount = uncounted(error, atLeast);
      record(exchange, tokenCount);
      if (NEVER_PASSED.includes(error.code) || (refuseTooLong && mayBeTooLong(error))) return false;
      return !(typeof refuseUncountable === 'function'
        ? refuseUncountable(tokenCount, exchange.req)
        : refuseUncountable);
    });

  return (req, res, next) => {
    const route = guardedRoute(req, api);
    if (!route) return next();
    const exchange = new Exchange(config, route, req, res);
    check(exchange, route)
      .catch((thrown) => uncountable(exchange, thrown))
      .then((failure) => {
        if (failure) return errorMiddleware(failure, req, res, next);
        exchange.finish('ok', true);
        next();
      })
      .catch((error) => {
        // The host's own refuseUncountable threw.
        exchange.finish('server_error', true);
        next(error);
      });
  };
}

function record({ res }: Exchange, count: TokenCount) {
  // A bare router, as HTTP/2 servers use, has no app to make these.
  res.locals ??= {};
  res.locals.tokenCount = count;
}
