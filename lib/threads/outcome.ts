import { TokenizeError } from '../errors';

/** A worker's answer. A structured clone would strip a thrown TokenizeError of its class and fields. */
export type Outcome<T> =
  | { result: T }
  | { refusal: Pick<TokenizeError, 'code' | 'message' | 'param' | 'uncountable' | 'cause'> }
  | { fault: unknown };

export async function capture<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (!(error instanceof TokenizeError)) return { fault: error };
    const { code, message, param, uncountable } = error;
    const cause = error.cause instanceof Error ? error.cause : undefined;
    return { refusal: { code, message, param, uncountable, cause } };
  }
}

export function release<T>(outcome: Outcome<T>) {
  if ('result' in outcome) return outcome.result;
  if ('fault' in outcome) throw outcome.fault;
  const { code, message, param, ...options } = outcome.refusal;
  throw new TokenizeError(code, message, param, options);
}
