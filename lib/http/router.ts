import type { RequestHandler } from 'express';
import { type ModelResolver, type Models, modelResolver } from '../model/resolver';
import { BOOLEAN, checkOptions, OBJECT } from '../options';
import { restWorkers } from '../work/dispatch';
import { withErrors } from './error-middleware';
import { Exchange } from './exchange';
import { COMMON_RULES, type CommonOptions, type Resolver, resolveConfig } from './options';
import { playgroundRoutes } from './playground';
import { createRoutes } from './routes';

export interface RouterOptions extends CommonOptions {
  /** Short for `resolver: modelResolver(models)`. */
  models?: Models;
  resolver?: Resolver;
  /** Whether the two counting routes hand what we cannot count to the host's next handler. */
  fallthrough?: boolean;
  /** Whether to serve the page `/playground`, the model names that it offers, and `/openapi.json`. */
  playground?: boolean;
}

export interface TokenizeRouter extends RequestHandler {
  /** Settles when every configured model has had its first try, and rejects if one failed. */
  readonly ready: Promise<void>;
  /** Releases the models that this router loaded, and idle worker threads. */
  close(): Promise<void>;
}

const RULES = { ...COMMON_RULES, models: OBJECT, fallthrough: BOOLEAN, playground: BOOLEAN };

/** Paths match as in Express, in any case and with a trailing slash, and both with and without `/v1`. */
const keyOf = (method: string, path: string) =>
  `${method === 'HEAD' ? 'GET' : method} ${path.toLowerCase().replace(/^\/v1(?=\/)|\/$/g, '')}`;

export function tokenizeRouter(options: RouterOptions): TokenizeRouter {
  const {
    models,
    resolver,
    fallthrough = true,
    playground,
    ...common
  } = checkOptions('tokenizeRouter', options, RULES);
  if (!models === !resolver)
    throw new TypeError(`tokenizeRouter: give either "models", as in { qwen: 'Qwen/Qwen3-0.6B' }, or a "resolver".`);

  const { defaultModel, logger, workers } = common;
  const config = resolveConfig(
    common,
    () => resolver ?? modelResolver(models as Models, { defaultModel, logger, workers }),
  );
  const loaded: Partial<ModelResolver> = config.resolver as ModelResolver;
  const routes = new Map(createRoutes(fallthrough).map((route) => [keyOf(route.method, route.path), route]));
  const pages = playground && playgroundRoutes(config);

  const router: RequestHandler = (req, res, next) => {
    const route = routes.get(keyOf(req.method, req.path));
    if (route) withErrors(route, new Exchange(config, route.path, req, res), next).catch(next);
    else if (pages) pages(req, res, next);
    else next();
  };

  async function close() {
    if (models) await loaded.close?.();
    await restWorkers(config.workers);
  }

  return Object.assign(router, { ready: loaded.ready ?? Promise.resolve(), close });
}
