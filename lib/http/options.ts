import type { Request } from 'express';
import type { Policy } from '../api';
import { type Limits, resolveLimits } from '../limits';
import { LOGGER, type Logger } from '../logger';
import type { Model } from '../models/model';
import { BOOLEAN, COUNT, FUNCTION, OBJECT, TEXT } from '../options';
import { DEFAULT_WORKERS } from '../threads/workers';
import { Capacity } from './capacity';
import type { RequestEvent } from './exchange';
import { REUSE, type Reuse, reuseScope } from './reuse-scope';

export interface ResolverContext {
  req: Request;
  requestId: string;
}

/** Finds the model that a request names, if it names one. `undefined` means that the model is not ours. */
export type Resolver = (
  name: string | undefined,
  context: ResolverContext,
) => Model | undefined | PromiseLike<Model | undefined>;

/** What the router and the guard both take. */
export interface CommonOptions {
  /** The name that the resolver gets when a request has none. */
  defaultModel?: string;
  /** Whether a request may bring its own `chat_template`. */
  trustRequestChatTemplate?: boolean;
  /** Whose earlier requests a request may reuse the work of. By default, those with the same credentials. */
  reuse?: Reuse;
  limits?: Partial<Limits>;
  /** Threads for large requests. With 0, all runs on the host's thread. */
  workers?: number;
  logger?: Logger;
  /** Called once for each request that was ours to look at. */
  onRequest?(event: RequestEvent): unknown;
}

export const COMMON_RULES = {
  resolver: FUNCTION,
  defaultModel: TEXT,
  trustRequestChatTemplate: BOOLEAN,
  reuse: REUSE,
  limits: OBJECT,
  workers: COUNT,
  logger: LOGGER,
  onRequest: FUNCTION,
};

export interface Config {
  resolver: Resolver;
  defaultModel: string | undefined;
  policyFor(req: Request): Policy;
  capacity: Capacity;
  workers: number;
  logger: Logger;
  onRequest: CommonOptions['onRequest'];
}

export function resolveConfig(options: CommonOptions, getResolver: () => Resolver): Config {
  const { trustRequestChatTemplate = false, workers = DEFAULT_WORKERS, logger = console, onRequest } = options;
  const scopeOf = reuseScope(options.reuse);
  const limits = resolveLimits(options.limits);
  // Last, so that no download starts for options that are refused.
  const resolver = getResolver();
  return {
    resolver,
    // An upstream's models come and go.
    get defaultModel() {
      return options.defaultModel ?? (resolver as { defaultModel?: string }).defaultModel;
    },
    policyFor: (req) => ({ limits, trustRequestChatTemplate, reuseScope: scopeOf(req) }),
    capacity: new Capacity(limits),
    workers,
    logger,
    onRequest,
  };
}
