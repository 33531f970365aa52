import { byId, field } from './dom';

// With the origin, so that a path which begins with two slashes cannot send the key to another host.
const BASE = location.origin + location.pathname.replace(/playground\/?$/i, '');

function askForKey() {
  if (!byId('key-field').hidden) return;
  byId('key-field').hidden = false;
  field('key').focus();
}

/** A GET, or with a body a POST. It throws errors that are fit to show. */
export async function call<Reply>(route: string, signal: AbortSignal, body?: string): Promise<Reply> {
  const key = field('key').value.trim();
  if (/[^ -~]/.test(key)) throw new Error('An API key can hold only ASCII characters.');
  const headers = { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(BASE + route, { method: body ? 'POST' : 'GET', headers, body, signal }).catch(() => {
    throw new Error('The server cannot be reached. Edit the input to try again.');
  });
  if (response.ok) return response.json();
  if (response.status === 401 || response.status === 403) {
    askForKey();
    throw new Error(key ? 'The server refused this API key.' : 'This server needs an API key. Enter it above.');
  }
  // A proxy in between may answer with a page of its own.
  const reply = await response.json().catch(() => null);
  throw new Error(reply?.error?.message ?? `The server answered with status ${response.status}.`);
}
