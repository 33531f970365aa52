import { inspect } from 'node:util';
import { isRecord, rule } from './options';

/** `console`, pino and winston all fit. */
export interface Logger {
  warn(message: string): void;
  error(message: string): void;
}

export const LOGGER = rule(
  'an object with warn and error methods, such as console',
  (value) => isRecord(value) && typeof value.warn === 'function' && typeof value.error === 'function',
);

export function log(logger: Logger, level: keyof Logger, message: string, cause?: unknown) {
  try {
    logger[level](`tokenize-router: ${message}${cause === undefined ? '' : `\n${describe(cause)}`}`);
  } catch {
    // A broken logger must not fail a request, and leaves nowhere to report it.
  }
}

/** Not the whole error: its other properties can hold a request's body or credentials. */
const describe = (cause: unknown) =>
  isRecord(cause) ? String(cause.stack ?? cause.message) : inspect(cause, { maxStringLength: 200 });
