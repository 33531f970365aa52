import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Request, RequestHandler } from 'express';
import { type ErrorCode, TokenizeError } from '../errors';
import { BOOLEAN, checkOptions } from '../options';
import { errorMiddleware, Failure } from './error-middleware';
import { Exchange } from './exchange';
import { COMMON_RULES, type CommonOptions, type Resolver, resolveConfig } from './options';
import type { GuardedRoute } from './route';
import { GUARDED_ROUTES } from './routes';

export interface GuardOptions extends CommonOptions {
  resolver: Resolver;
  /** With false, the guard only counts. */
  refuseTooLong?: boolean;
  /** With true, a request that cannot be counted gets the error, and does not go on. */
  refuseUncountable?: boolean;
}

/** What the guard leaves in `res.locals.tokenCount`. */
export type TokenCount =
  | {
      counted: true;
      model: string | undefined;
      /** Of all prompts, where a completions request has several. */
      promptTokens: number;
      /** What the request allows each completion, or null if it does not say. */
      completionTokens: number | null;
      maxModelLen: number | null;
    }
  | { counted: false; reason: ErrorCode; message: string };

const RULES = { ...COMMON_RULES, refuseTooLong: BOOLEAN, refuseUncountable: BOOLEAN };

/** The path as the most lenient upstream would read it, so that no other spelling slips past. */
const plainPath = ({ baseUrl, path }: Request) =>
  posix
    .normalize(percentDecode(baseUrl + path).replaceAll('\\', '/'))
    .toLowerCase()
    .replace(/\/$/, '');

export function contextGuard(options: GuardOptions): RequestHandler {
  const {
    resolver,
    refuseTooLong = true,
    refuseUncountable = false,
    ...common
  } = checkOptions('contextGuard', options, RULES);
  if (!resolver) throw new TypeError('contextGuard: give a "resolver", such as modelResolver(models).');
  const config = resolveConfig(common, () => resolver);

  async function check(exchange: Exchange, { api, param }: GuardedRoute) {
    const { model, result } = await exchange.run('count', (body) => ({ api, body }));
    const { promptTokens, longestPrompt, completionTokens } = result;
    const { maxModelLen } = model;
    exchange.tokens = promptTokens;
    record(exchange, { counted: true, model: exchange.modelName, promptTokens, completionTokens, maxModelLen });
    if (refuseTooLong && maxModelLen !== null) checkFit(longestPrompt, completionTokens ?? 0, maxModelLen, param);
    exchange.finish('ok', true);
  }

  function passesOn({ code, message }: TokenizeError, exchange: Exchange) {
    if (code === 'context_length_exceeded') return false;
    record(exchange, { counted: false, reason: code, message });
    return !refuseUncountable;
  }

  return (req, res, next) => {
    const path = req.method === 'POST' ? plainPath(req) : '';
    const route = GUARDED_ROUTES.find(({ ending }) => ending.test(path));
    if (!route) return next();
    const exchange = new Exchange(config, route, req, res);
    check(exchange, route)
      .then(
        () => next(),
        (thrown) => errorMiddleware(new Failure(exchange, thrown, passesOn), req, res, next),
      )
      .catch(next);
  };
}

function record({ res }: Exchange, count: TokenCount) {
  res.locals.tokenCount = count;
}

function checkFit(prompt: number, completion: number, maxModelLen: number, param: string) {
  if (prompt + completion <= maxModelLen) return;
  // Clients and gateways recognise this error by "prompt is too long" or by "maximum context length is".
  const message =
    `The prompt is too long. This model's maximum context length is ${maxModelLen} tokens, but the request needs ` +
    `${prompt + completion}: ${prompt} for the prompt and ${completion} for the completion. Shorten one of them.`;
  throw new TokenizeError('context_length_exceeded', message, param);
}
