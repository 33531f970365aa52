import { CommanderError } from 'commander';
import { TokenizeError } from '../errors';

export const EXIT = { failure: 1, usage: 2, model: 3 } as const;

/** A failure that the user can mend, so it is shown without a stack. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failure,
  ) {
    super(message);
  }
}

export const usageError = (message: string) => new CommandError(message, EXIT.usage);

/** Says which file or model a failure is about. Unforeseen errors pass unchanged. */
export function about(subject: string, error: unknown) {
  if (!(error instanceof Error && ('code' in error || error instanceof CommandError))) return error;
  const isModel = error instanceof TokenizeError && error.code === 'model_unavailable';
  const exitCode = error instanceof CommandError ? error.exitCode : isModel ? EXIT.model : EXIT.failure;
  const detail = isModel && error.cause instanceof Error ? ` (${error.cause.message})` : '';
  return new CommandError(`${subject}: ${error.message}${detail}`, exitCode);
}

/** File names and inputs can hold control characters, which a terminal would obey. */
export const printable = (text: string) =>
  text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);

export const tell = (message: string) => console.error(`tokenize-router: ${printable(message)}`);

export function report(error: unknown): never {
  // Commander has printed its own message.
  if (error instanceof CommanderError) process.exit(error.exitCode && EXIT.usage);
  if (error instanceof CommandError) tell(error.message);
  else console.error(error);
  process.exit(error instanceof CommandError ? error.exitCode : EXIT.failure);
}
