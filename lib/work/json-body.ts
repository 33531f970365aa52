import { invalidRequest, TokenizeError } from '../errors';

/** A symbol, so that posting a body to a worker leaves the parsed value behind. */
const PARSED = Symbol('parsed');

export interface JsonBody {
  bytes: Uint8Array;
  charset: string;
  [PARSED]?: { value: unknown; text: string };
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const parseError = (message: string) => new TokenizeError('json_parse_error', message);

/** For a body that is already a value. */
export function jsonBodyOf(value: unknown): JsonBody {
  try {
    return { bytes: Buffer.from(JSON.stringify(value)), charset: 'utf-8' };
  } catch {
    throw invalidRequest('The request cannot be written as JSON: it is circular, nested too deeply or holds a BigInt.');
  }
}

export function parseBody(body: JsonBody, maxDepth: number) {
  if (!body[PARSED]) {
    const text = decode(body);
    if (countUpTo(maxDepth + 1, '[', text) + countUpTo(maxDepth + 1, '{', text) > maxDepth) checkDepth(text, maxDepth);
    body[PARSED] = { value: parse(text), text };
  }
  return body[PARSED];
}

function decode({ bytes, charset }: JsonBody) {
  try {
    return (charset === 'utf-8' ? utf8 : new TextDecoder(charset, { fatal: true })).decode(bytes);
  } catch {
    throw parseError(`The request body cannot be read as ${charset}. Send JSON encoded as UTF-8.`);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The rest of the engine's message can quote the prompt.
    const position = /at position \d+/.exec((error as Error).message);
    throw parseError(`The request body is not valid JSON${position ? ` ${position[0]}` : ''}. Send one JSON object.`);
  }
}

/** Most bodies have too few brackets to be deep, which a native search tells ten times faster than a scan. */
function countUpTo(most: number, bracket: string, text: string) {
  let count = 0;
  for (let at = text.indexOf(bracket); at >= 0 && count < most; at = text.indexOf(bracket, at + 1)) count++;
  return count;
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** Setting this bit makes a square bracket the brace of the same direction. */
const AS_BRACE = 0x20;

/** Runs before parsing, which would first build millions of nested arrays. */
function checkDepth(text: string, maxDepth: number) {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === QUOTE) at = stringEnd(text, at);
    else if ((unit | AS_BRACE) === 0x7d) depth--;
    else if ((unit | AS_BRACE) === 0x7b && ++depth > maxDepth)
      throw invalidRequest(`The request body is nested more than ${maxDepth} levels deep (limits.jsonDepth).`);
  }
}

function stringEnd(text: string, at: number) {
  for (;;) {
    at = text.indexOf('"', at + 1);
    if (at < 0) return text.length;
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
}
