import { byId, field } from './dom';

// With the origin, so that a path which begins with two slashes cannot send the key to another host.
const BASE = location.origin + location.pathname.replace(/playground\/?$/i, '');

const SIGN_IN = 'You may have to sign in again: reload this page in another tab.';

/** A failure of the server or of the way to it, and not of the input. */
export class ServerError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** The router's own answer to an input that it does not take. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

export function askForKey() {
  if (!byId('key-field').hidden) return;
  byId('key-field').hidden = false;
  field('key').focus();
}

/** Whatever stands in front of the router may answer in its place, with JSON of its own or a page. */
function failureOf({ status, type, ok }: Response, error?: { message?: unknown; code?: unknown }) {
  if (type === 'opaqueredirect') return new ServerError(`The server redirected the request. ${SIGN_IN}`);
  if (ok) return new ServerError(`The server answered with something else, such as a sign-in page. ${SIGN_IN}`);
  const message = typeof error?.message === 'string' ? error.message : '';
  if (status === 403) return new ServerError(`The server forbids this request (status 403). ${message}`, status);
  if (message && status < 500 && status !== 429) return new Refusal(message, `${error?.code}`);
  return new ServerError(`The server answered with status ${status}. ${message}`, status);
}

/** A GET, or with a body a POST. It throws errors that are fit to show. A reply without the `expected` field is none of ours. */
export async function call<Reply>(route: string, signal: AbortSignal, body?: string, expected?: keyof Reply) {
  const key = field('key').value.trim();
  if (/[^ -~]/.test(key)) throw new Error('An API key can hold only ASCII characters.');
  const headers = { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) };
  const request = { method: body ? 'POST' : 'GET', headers, body, signal, redirect: 'manual' } as const;
  const unreachable = () => Promise.reject(new ServerError('The server cannot be reached.'));
  const response = await fetch(BASE + route, request).catch(unreachable);
  if (response.status === 401) {
    askForKey();
    throw new Error(key ? 'The server refused this API key.' : 'This server needs an API key. Enter it above.');
  }
  const reply = await response.json().catch((error) => (error instanceof SyntaxError ? null : unreachable()));
  if (response.ok && reply && (!expected || reply[expected])) return reply as Reply;
  throw failureOf(response, reply?.error);
}
