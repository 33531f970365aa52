import { invalidRequest, TokenizeError } from '../errors';
import { isRecord } from '../options';
import { isDeeperThan, memberSources } from '../python/json-scan';

/** A symbol, so that posting a body to another thread leaves behind what was made of it here. */
const READ = Symbol('read');

export interface JsonBody {
  bytes: Uint8Array;
  charset: string;
  [READ]?: { text: string; sources?: Map<string, string>; value?: unknown };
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

function readOf(body: JsonBody) {
  body[READ] ??= { text: decode(body) };
  return body[READ];
}

export function parseBody(body: JsonBody, maxDepth: number) {
  const read = readOf(body);
  if (read.value) return read.value;
  // Before parsing, which would first build millions of nested arrays.
  if (isDeeperThan(maxDepth, read.text))
    throw invalidRequest(`The request body is nested more than ${maxDepth} levels deep (limits.jsonDepth).`);
  read.value = parse(read.text);
  if (!isRecord(read.value)) throw invalidRequest('The request body must be a JSON object.');
  return read.value;
}

/** The JSON text of a top-level member, found without parsing the rest. */
export function sourceOf(body: JsonBody, name: string) {
  const read = readOf(body);
  read.sources ??= memberSources(read.text);
  return read.sources.get(name);
}

/** The model that a body names. A body that is not valid JSON may seem to name any, and fails when it is parsed. */
export function readModelName(body: JsonBody) {
  const source = sourceOf(body, 'model')?.trim() ?? 'null';
  if (source === 'null') return undefined;
  if (source[0] !== '"') throw invalidRequest('model must be a string.', 'model');
  return (parse(source) as string) || undefined;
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
