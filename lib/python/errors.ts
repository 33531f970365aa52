const MAX_MESSAGE_LENGTH = 2000;

/** What Python would raise, in a template or outside one. */
export class PythonError extends Error {
  override readonly name: string = 'PythonError';

  constructor(message: string) {
    super(message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH).toWellFormed()}…` : message);
  }
}

export class BudgetError extends PythonError {
  override readonly name = 'BudgetError';
}

export function fail(message: string): never {
  throw new PythonError(message);
}

/** For what Jinja2 can do and this engine cannot. */
export function unsupported(feature: string): never {
  return fail(`Unsupported template feature: ${feature}`);
}
