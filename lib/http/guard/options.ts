import type { Request } from 'express';
import { APIS, type ApiName } from '../../models/method-options';
import { BOOLEAN, FUNCTION, oneOf, rule } from '../../options';
import { COMMON_RULES, type CommonOptions, type Resolver } from '../options';
import type { Uncounted } from './token-count';

export interface GuardOptions extends CommonOptions {
  resolver: Resolver;
  /** Takes every POST for this API, whatever its path. */
  api?: ApiName;
  /** What to do if the prompt fits, but not with the completion. By default it passes, since vLLM lowers it. */
  overflow?: 'pass' | 'refuse' | 'clamp';
  /** With false, the guard only counts. */
  refuseTooLong?: boolean;
  /** With true, a request that cannot be counted gets the error, and does not go on. */
  refuseUncountable?: boolean | ((tokenCount: Uncounted, req: Request) => boolean);
  /** Puts the prompt's ids in `tokenCount.tokens`. */
  keepTokens?: boolean;
}

export const GUARD_RULES = {
  ...COMMON_RULES,
  api: oneOf(Object.keys(APIS)),
  overflow: oneOf(['pass', 'refuse', 'clamp']),
  refuseTooLong: BOOLEAN,
  refuseUncountable: rule('true, false or a function', (value) => BOOLEAN.accepts(value) || FUNCTION.accepts(value)),
  keepTokens: BOOLEAN,
};
