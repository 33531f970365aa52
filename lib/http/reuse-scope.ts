import type { Request } from 'express';
import { rule } from '../options';

/** False for no reuse, or a function that names a request's scope, or gives nothing for no reuse. */
export type Reuse = boolean | ((req: Request) => string | undefined);

export const REUSE = rule(
  'true, false or a function from the request to a name',
  (value) => typeof value === 'boolean' || typeof value === 'function',
);

/** A quick answer would tell one client that another has sent the same text. Azure's clients send `api-key`. */
const credentialsOf = ({ headers }: Request) =>
  `${headers.authorization}\n${headers['x-api-key']}\n${headers['api-key']}`;

export function reuseScope(reuse: Reuse = true): (req: Request) => string | undefined {
  if (typeof reuse === 'boolean') return reuse ? credentialsOf : () => undefined;
  return (req) => {
    const scope = reuse(req);
    if (scope === undefined || typeof scope === 'string') return scope;
    throw new TypeError('The "reuse" function must return a string, or undefined for no reuse.');
  };
}
