import { type RequestHandler, Router } from 'express';
import type { TokenizeError } from '../errors';
import { type Models, modelResolver } from '../models/resolver';
import { BOOLEAN, checkOptions, OBJECT, rule } from '../options';
import { restWorkers } from '../threads/workers';
import type { Upstream } from '../upstream/options';
import { type UpstreamResolver, upstreamResolver } from '../upstream/resolver';
import type { ServerStatus } from '../upstream/status';
import { errorMiddleware, Failure } from './error-middleware';
import { Exchange } from './exchange';
import { COMMON_RULES, type CommonOptions, type Config, type Resolver, resolveConfig } from './options';
import { holdFlow } from './peek';
import { playgroundRoutes } from './playground';
import { INSPECT_ROUTES } from './playground/routes';
import type { ServedRoute } from './route';
import { servedRoutes } from './routes';

export interface RouterOptions extends CommonOptions {
  /** Short for `resolver: modelResolver(models)`. */
  models?: Models;
  /** Short for `resolver: upstreamResolver(upstream)`. */
  upstream?: Upstream;
  resolver?: Resolver;
  /** Whether the two counting routes hand what we cannot count to the host's next handler. */
  fallthrough?: boolean;
  /** Whether to serve the page `/playground`, the model names that it offers, and `/openapi.json`. */
  playground?: boolean;
  /** Whether to serve vLLM's render routes, for routers that read ids from them. */
  render?: boolean;
}

export interface TokenizeRouter extends Router {
  /** Settles when every configured model has had its first try, and rejects if one failed. */
  readonly ready: Promise<void>;
  /** Releases the models that this router loaded, and idle worker threads. */
  close(): Promise<void>;
  /** What is answered here and what is asked, for each upstream server. Empty without one. */
  status(): ServerStatus[];
}

const RULES = {
  ...COMMON_RULES,
  models: OBJECT,
  upstream: rule('a URL, a server or a list of them', Boolean),
  fallthrough: BOOLEAN,
  playground: BOOLEAN,
  render: BOOLEAN,
};

/** Every route answers both with and without `/v1`. */
const spellings = (path: string) => (path.startsWith('/v1/') ? [path, path.slice(3)] : [path, `/v1${path}`]);

/** Without a handler for OPTIONS, a router answers it, and takes the preflight from a CORS handler behind. */
const leaveToHost: RequestHandler = (_req, _res, next) => next();

function serve(route: Omit<ServedRoute, 'operation'>, config: Config, fallthrough: boolean): RequestHandler {
  const passesOn = (error: TokenizeError) => fallthrough && route.fallsThrough === true && error.uncountable;
  return async (req, res, next) => {
    const exchange = new Exchange(config, route, req, res);
    try {
      exchange.send(200, await route.answer(exchange));
      exchange.finish('ok', false);
    } catch (thrown) {
      next(new Failure(exchange, thrown, passesOn));
    }
  };
}

export function tokenizeRouter(options: RouterOptions): TokenizeRouter {
  const {
    models,
    upstream,
    resolver,
    fallthrough = true,
    playground,
    render,
    ...common
  } = checkOptions('tokenizeRouter', options, RULES);
  if ([models, upstream, resolver].filter(Boolean).length !== 1) {
    throw new TypeError(
      `tokenizeRouter: give either "models", as in { qwen: 'Qwen/Qwen3-0.6B' }, or an "upstream", as in 'http://127.0.0.1:8000', or a "resolver".`,
    );
  }

  const { defaultModel, logger, workers } = common;
  const shared = { defaultModel, logger, workers };
  const config = resolveConfig(
    common,
    () => resolver ?? (upstream ? upstreamResolver(upstream, shared) : modelResolver(models as Models, shared)),
  );
  const loaded: Partial<UpstreamResolver> = config.resolver as UpstreamResolver;
  const router = Router();
  const routes = [...servedRoutes({ render }), ...(playground ? INSPECT_ROUTES : [])];
  for (const route of routes)
    router
      .route(spellings(route.path))
      [route.method](serve(route, config, fallthrough), errorMiddleware)
      .options(leaveToHost);
  if (playground) router.use(playgroundRoutes(config, { render }));
  router.use((req, _res, next) => {
    if (req.readableFlowing) holdFlow(req);
    next();
  });

  async function close() {
    if (!resolver) await loaded.close?.();
    await restWorkers(config.workers);
  }

  return Object.assign(router, {
    ready: loaded.ready ?? Promise.resolve(),
    close,
    status: () => loaded.status?.() ?? [],
  });
}
