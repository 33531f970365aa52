import { invalidRequest, TokenizeError } from './errors';
import { PythonError } from './python/errors';

/** The way from the body to one of its fields. */
export type Path = readonly (string | number)[];

const QUOTE_LENGTH = 40;

const shorten = (text: string) =>
  (text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH)}…` : text).toWellFormed();

function paramOf(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${shorten(step)}`));
  return steps.join('').slice(1);
}

/** `complaint` continues a sentence that begins with the field's name. */
export function invalidField(path: Path, complaint: string): TokenizeError {
  const param = paramOf(path);
  return invalidRequest(`${param || 'The request body'} ${complaint}`, param || null);
}

export function uncountable(path: Path, what: string): TokenizeError {
  const param = paramOf(path);
  const message = `${param} ${what}, which only the model's server can count. Leave it out, or ask that server.`;
  return new TokenizeError('unsupported_content', message, param);
}

/** Says nothing against the request: this model's chats cannot be counted here. */
export const uncountableModel = (message: string) =>
  new TokenizeError('invalid_request_error', message, 'model', { uncountable: true });

export const typeOf = (type: string) => `has the type "${shorten(type)}"`;

export const loneSurrogate = (path: Path) =>
  invalidField(path, 'holds a lone surrogate, which is half of a character. Send whole characters.');

export function wellFormed(text: string, path: Path): string {
  if (text.isWellFormed()) return text;
  throw loneSurrogate(path);
}

/** Runs Python's JSON reader on a field, and blames the field for what is past that reader's limits. */
export function readingField<T>(path: Path, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof PythonError ? invalidField(path, error.message) : error;
  }
}
