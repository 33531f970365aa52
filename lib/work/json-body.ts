import { invalidRequest, TokenizeError } from '../errors';
import { isDeeperThan } from '../protocol';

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
    // Before parsing, which would first build millions of nested arrays.
    if (isDeeperThan(maxDepth, text))
      throw invalidRequest(`The request body is nested more than ${maxDepth} levels deep (limits.jsonDepth).`);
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
