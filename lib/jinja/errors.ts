const MAX_MESSAGE_LENGTH = 2000;

export class TemplateError extends Error {
  override readonly name: string = 'TemplateError';

  constructor(message: string) {
    super(message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH).toWellFormed()}…` : message);
  }
}

/** The same render may succeed with a larger budget. */
export class BudgetError extends TemplateError {
  override readonly name = 'BudgetError';
}

export function fail(message: string): never {
  throw new TemplateError(message);
}

/** For what Jinja2 can do and this engine cannot. */
export function unsupported(feature: string): never {
  return fail(`Unsupported template feature: ${feature}`);
}
