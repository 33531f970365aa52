import type { Budget } from '../budget';
import { invalidRequest } from '../errors';
import { asBuffer } from '../tokenizer';
import type { Chunks } from './body/chunks';
import type { Item } from './body/items';
import { type Outline, outlineOf } from './body/outline';
import { type Gap, type ParsedBody, parse, parseText } from './body/parse';

export { parseError } from './body/parse';

/** Symbols, so that posting a body to another thread leaves behind what was made of it here. */
const READ = Symbol('read');
const CHUNKS = Symbol('chunks');
const BYTE_ORDER_MARK = 0xefbbbf;
const SPACE = 0x20;

interface Read {
  /** Without a byte-order mark. They may be lent, so they are to be read straight after `readOf`. */
  bytes: Buffer;
  /** The length of that mark. */
  skipped: number;
  outline: Outline;
  /** What was taken out of it. */
  gap?: Gap;
  parsed?: ParsedBody;
}

/** JSON in UTF-8. */
export interface JsonBody {
  bytes: Uint8Array;
  [READ]?: Read;
  [CHUNKS]?: Chunks;
}

/** One getter for all bodies: V8 keeps getters in its old heap, where a closure would keep its chunks alive. */
const OWN_BYTES = {
  enumerable: true,
  get(this: Required<JsonBody>) {
    return this[CHUNKS].own();
  },
};

/** Its `bytes` are joined only if something outside this file asks for them. */
export const jsonBodyIn = (chunks: Chunks) =>
  Object.defineProperty({ [CHUNKS]: chunks }, 'bytes', OWN_BYTES) as JsonBody;

export const sizeOfBody = (body: JsonBody) => body[CHUNKS]?.size ?? body.bytes.length;

/** For a body that is already a value. */
export function jsonBodyOf(value: unknown): JsonBody {
  try {
    return { bytes: Buffer.from(JSON.stringify(value)) };
  } catch {
    throw invalidRequest('The request cannot be written as JSON: it is circular, nested too deeply or holds a BigInt.');
  }
}

function readOf(body: JsonBody, budget: Budget) {
  const lent = body[CHUNKS]?.lend();
  if (!body[READ]) {
    const sent = lent ?? asBuffer(body.bytes);
    const skipped = sent.length >= 3 && sent.readUIntBE(0, 3) === BYTE_ORDER_MARK ? 3 : 0;
    const bytes = skipped > 0 ? sent.subarray(skipped) : sent;
    body[READ] = { bytes, skipped, outline: outlineOf(bytes, budget) };
  }
  return body[READ];
}

/** Parses a body, once for each thread however often it is asked. */
export function parseBody(body: JsonBody, budget: Budget) {
  const read = readOf(body, budget);
  budget.history?.setSalt(sourceOf(body, 'cache_salt', budget) ?? '');
  read.parsed ??= parse(read.bytes, read.outline, budget, read.gap);
  return read.parsed;
}

/**
 * Has `take` read a top-level member's value straight from its bytes, which it must find to be valid JSON. Gives what it
 * made of them, and a body that parses with `filler` in their place.
 */
export function takeMember<Taken>(
  body: JsonBody,
  name: string,
  filler: string,
  take: (bytes: Buffer, start: number, end: number) => Taken | undefined,
  budget: Budget,
): { taken: Taken; rest: JsonBody } | undefined {
  const { skipped, outline } = readOf(body, budget);
  const member = outline.members.get(name);
  if (!member) return undefined;
  const { start, end } = member;
  // Not the lent ones, as `take` may keep them.
  const bytes = asBuffer(body.bytes).subarray(skipped);
  budget.spend((end - start) >> 3);
  // Python writes a space after the colon.
  const taken = take(bytes, bytes[start] === SPACE ? start + 1 : start, end);
  return (
    taken && { taken, rest: { bytes: body.bytes, [READ]: { bytes, skipped, outline, gap: { start, end, filler } } } }
  );
}

/** Where the value of a top-level member is in `body.bytes`, with any white space around it. Nothing is parsed. */
export function spanOf(body: JsonBody, name: string, budget: Budget) {
  const { skipped, outline } = readOf(body, budget);
  const member = outline.members.get(name);
  return member && { start: skipped + member.start, end: skipped + member.end };
}

/** The JSON text of a top-level member. Nothing is parsed. */
export function sourceOf(body: JsonBody, name: string, budget: Budget) {
  const { bytes, outline } = readOf(body, budget);
  const member = outline.members.get(name);
  if (!member) return undefined;
  budget.spend((member.end - member.start) >> 3);
  return bytes.toString('utf8', member.start, member.end);
}

/** The JSON text of an item of the parsed body. */
export function sourceOfItem(body: JsonBody, { bytes, start, end }: Item, budget: Budget) {
  readOf(body, budget);
  return bytes.toString('utf8', start, end);
}

/** The model that a body names. A body that is not valid JSON may seem to name any, and fails when it is parsed. */
export function readModelName(body: JsonBody, budget: Budget) {
  const source = sourceOf(body, 'model', budget)?.trim() ?? 'null';
  if (source === 'null') return undefined;
  if (source[0] !== '"') throw invalidRequest('model must be a string.', 'model');
  return (parseText(source) as string) || undefined;
}
