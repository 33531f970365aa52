import type { Budget } from '../../budget';
import { invalidRequest, TokenizeError } from '../../errors';

/** Bytes of a body, and about how many values they hold. */
export interface Span {
  start: number;
  end: number;
  values: number;
}

export interface Member extends Span {
  /** What stands between the commas of a list of messages or tools. */
  items?: Span[];
}

/** Where the values of a body's top-level members are. For a body that is not JSON it may be anything. */
export interface Outline {
  members: Map<string, Member>;
  values: number;
}

/** The lists that a client sends again with each turn. */
export const LISTS = new Set(['messages', 'input', 'tools', 'system']);

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
/** Values are paid for this many at a time, as they are found. */
const VALUE_BATCH = 1024;
const VALUE_STEPS = 4;
const MEMBER_STEPS = 10;
/** Noting an item, and looking for it in the history. */
const ITEM_STEPS = 20;

/** Not zero if one of four bytes is a quote. Its lowest set bit is the top bit of the first. */
function quotesIn(four: number) {
  const marked = four ^ 0x22222222;
  return (marked - 0x01010101) & ~marked & 0x80808080;
}

/** The index of the quote that closes a string whose text begins at `start`, or the body's length. */
function closingQuote(bytes: Buffer, view: DataView, start: number) {
  const { length } = bytes;
  for (let at = start | 0; ; at = (at + 1) | 0) {
    // A native search is ten times as fast for each byte, but takes as long to start as 64 bytes take here.
    const near = Math.min(at + 64, length - 4) | 0;
    let found = 0;
    for (; at < near && found === 0; at = (at + 4) | 0) found = quotesIn(view.getInt32(at, true));
    at = found === 0 ? bytes.indexOf(QUOTE, at) : (at - 1 - (Math.clz32(found & -found) >> 3)) | 0;
    if (at < 0) return length;
    let before = (at - 1) | 0;
    while (bytes[before] === BACKSLASH) before--;
    if (((at - before) & 1) === 1) return at;
  }
}

/** Skips numbers, commas and spaces, four bytes a round: a list of ids is nothing else. */
function skipNumbers(view: DataView, start: number) {
  let at = start | 0;
  for (const last = (view.byteLength - 4) | 0; at < last; at = (at + 4) | 0) {
    const four = view.getInt32(at, true);
    if (((four & 0x40404040) | quotesIn(four)) !== 0) break;
  }
  return at;
}

function keyOf(bytes: Buffer, start: number, end: number): string | undefined {
  try {
    return JSON.parse(bytes.toString('utf8', start, end));
  } catch {
    return undefined;
  }
}

/** One pass over a body, which builds nothing of what it holds. It refuses a body whose parse would be past a limit. */
export function outlineOf(bytes: Buffer, budget: Budget): Outline {
  const { jsonDepth, jsonValues } = budget.limits;
  budget.spend(bytes.length >> 4);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const members = new Map<string, Member>();
  let values = 0;
  /** The numbers in items. They cost time too, but little memory, so the limit leaves them out. */
  let numbers = 0;
  let paidValues = VALUE_BATCH;
  let depth = 0;
  let keyStart = 0;
  // While these are open, their `values` is the count at their start.
  let member: Member | undefined;
  let item: Span | undefined;
  let isList = false;

  for (let at = 0; at < bytes.length && values <= jsonValues; at++) {
    const byte = bytes[at];
    if (values > paidValues) {
      budget.spend(VALUE_STEPS * VALUE_BATCH);
      paidValues += VALUE_BATCH;
    }
    if (byte === QUOTE) {
      keyStart = at;
      at = closingQuote(bytes, view, at + 1);
      values++;
    } else if ((byte & ~0x20) === OPEN_LIST) {
      // Brackets and braces differ in one bit.
      if (++depth > jsonDepth)
        throw invalidRequest(`The request body is nested more than ${jsonDepth} levels deep (limits.jsonDepth).`);
      values++;
      if (depth === 2 && member && isList && byte === OPEN_LIST && !member.items) {
        item = { start: at + 1, end: 0, values: values + numbers };
        member.items = [];
      } else if (depth > 1 && !(depth === 2 && item)) {
        const end = skipNumbers(view, at + 1) - 1;
        if (item) numbers += (end - at) >> 2;
        at = end;
      }
    } else if (byte === COMMA || (byte & ~0x20) === OPEN_LIST + 2) {
      if (depth === 2 && item) {
        budget.spend(ITEM_STEPS);
        close(item, at, values + numbers);
        // A list of bare numbers or a broken one has no value to count, and must not grow this without bounds.
        if (item.values > 0) member?.items?.push(item);
        else if (member) member.items = undefined;
        item = byte === COMMA && item.values > 0 ? { start: at + 1, end: 0, values: values + numbers } : undefined;
        isList = false;
      } else if (depth === 1 && member) {
        close(member, at, values);
        member = undefined;
      }
      if (byte !== COMMA) depth--;
      else if (item && bytes[at - 1] !== QUOTE && depth > 2) numbers++;
    } else if (byte === COLON && depth === 1 && !member) {
      budget.spend(MEMBER_STEPS + at - keyStart);
      const key = keyOf(bytes, keyStart, at);
      // A parse fails here too, before it has built what follows.
      if (key === undefined) break;
      member = { start: at + 1, end: bytes.length, values };
      members.set(key, member);
      isList = LISTS.has(key);
    }
  }
  if (values <= jsonValues) return { members, values: values + numbers };
  const what = `over ${jsonValues} arrays, objects, strings and keys (limits.jsonValues)`;
  // No real request is near the limit, so passing this on would only let padding hide a prompt from the guard.
  throw new TokenizeError('request_too_large', `The request body holds ${what}. Send less at once.`, null, {
    uncountable: false,
  });
}

function close(span: Span, end: number, values: number) {
  span.end = end;
  span.values = values - span.values;
}
