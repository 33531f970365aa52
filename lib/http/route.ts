import type { WrittenJson } from '../api/json-writer';
import type { ApiName } from '../models/method-options';
import type { ErrorShape } from './error-shapes';
import type { Exchange } from './exchange';

export interface Route {
  /** As events and OpenAPI name it. */
  path: string;
  errors: ErrorShape;
}

/** A route that the router answers. */
export interface ServedRoute extends Route {
  method: 'get' | 'post';
  /** Gives the reply's JSON. */
  answer(exchange: Exchange): Promise<WrittenJson>;
  /** Whether an upstream may serve it too, so that what we cannot count goes on to the host's next handler. */
  fallsThrough?: boolean;
  /** The router's option that turns it on, if it is off by default. */
  option?: 'render';
  /** For OpenAPI. `request` and `reply` name schemas. */
  operation: { operationId: string; summary: string; request?: string; reply: string };
}

/** A route of the model's server that the guard counts. */
export interface GuardedRoute extends Route {
  api: ApiName;
  /** Matches the end of a path in lower case, since upstreams and hosts put all sorts of prefixes before it. */
  ending: RegExp;
  /** The field that holds the prompt. */
  param: string;
}
