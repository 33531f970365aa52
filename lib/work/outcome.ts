import { type ErrorCode, TokenizeError } from '../errors';

/** A worker's answer. A structured clone would strip a thrown TokenizeError of its class and fields. */
export type Outcome<T> =
  { result: T } | { refusal: { code: ErrorCode; message: string; param: string | null } } | { fault: unknown };

export async function capture<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (!(error instanceof TokenizeError)) return { fault: error };
    return { refusal: { code: error.code, message: error.message, param: error.param } };
  }
}

export function release<T>(outcome: Outcome<T>) {
  if ('result' in outcome) return outcome.result;
  if ('fault' in outcome) throw outcome.fault;
  const { code, message, param } = outcome.refusal;
  throw new TokenizeError(code, message, param);
}
