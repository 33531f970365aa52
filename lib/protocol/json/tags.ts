// JSON.parse turns 1.0 into 1, rounds big integers, moves integer-like keys first and refuses NaN; Python's json.loads
// does none of that. So those few tokens are rewritten as tagged strings, which JSON.parse keeps, and restored after it.
import { type Data, Float } from '../../jinja/data';
import { invalidField, type Path } from '../refusals';
import { closingQuote, depthChange, isDigit, opensString } from './scan';

// JSON has only one spelling for NUL, so a string that begins with it is easy to see, and is tagged in its turn.
const TAG = '\0';
const TAG_SOURCE = '\\u0000';
const STRING = 's';
const NUMBER = 'n';

const NUMBER_TOKEN = /NaN|-?(?:Infinity|(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)/y;
const INTEGER = /^-?\d+$/;
const KEY_END = /\s*:/y;
/** Python's own limit, which also keeps BigInt's cost down. */
const MAX_DIGITS = 4300;

const mayOpenNumber = (code: number) => isDigit(code) || code === 0x2d || code === 0x49 || code === 0x4e;

function isKey(text: string, end: number): boolean {
  KEY_END.lastIndex = end;
  return KEY_END.test(text);
}

function stringNeedsTag(text: string, open: number, close: number): boolean {
  const first = text.charCodeAt(open + 1);
  if (isDigit(first)) return isKey(text, close + 1);
  if (text[open + 1] !== '\\') return false;
  const escaped = text.slice(open + 1, open + 7);
  return escaped === TAG_SOURCE || (/\\u003\d/.test(escaped) && isKey(text, close + 1));
}

/** Whether a number may have been spelled in a way that JSON.parse loses. */
const isAmbiguous = (number: number) => Number.isInteger(number) || !Number.isFinite(number);

function numberNeedsTag(token: string): boolean {
  const number = Number(token);
  return INTEGER.test(token) ? !Number.isSafeInteger(number) || token === '-0' : isAmbiguous(number);
}

/** Whether JSON.parse may have lost something in this value. */
export function mayBeInexact(value: unknown): boolean {
  if (typeof value === 'number') return isAmbiguous(value);
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some(mayBeInexact);
  const members = value as Record<string, unknown>;
  for (const key in members) if (isDigit(key.charCodeAt(0)) || mayBeInexact(members[key])) return true;
  return false;
}

/** Tags what JSON.parse would lose. Gives undefined if there is nothing to tag. Invalid JSON stays invalid. */
export function tag(text: string, maxDepth: number, path: Path): string | undefined {
  let tagged = '';
  let copied = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (opensString(code)) {
      const close = closingQuote(text, at);
      if (stringNeedsTag(text, at, close)) {
        tagged += `${text.slice(copied, at + 1)}${TAG_SOURCE}${STRING}`;
        copied = at + 1;
      }
      at = close;
    } else if (mayOpenNumber(code)) {
      NUMBER_TOKEN.lastIndex = at;
      if (!NUMBER_TOKEN.test(text)) continue;
      const end = NUMBER_TOKEN.lastIndex;
      const token = text.slice(at, end);
      if (numberNeedsTag(token) && !isKey(text, end)) {
        tagged += `${text.slice(copied, at)}"${TAG_SOURCE}${NUMBER}${token}"`;
        copied = end;
      }
      at = end - 1;
    } else {
      depth += depthChange(code);
      if (depth > maxDepth)
        throw invalidField(path, `is nested over ${maxDepth} levels deep (limits.jsonDepth). Flatten it.`);
    }
  }
  return copied > 0 ? tagged + text.slice(copied) : undefined;
}

function restoreNumber(token: string, path: Path): Data {
  if (!INTEGER.test(token)) return new Float(Number(token));
  if (token.replace('-', '').length > MAX_DIGITS) {
    throw invalidField(path, `holds an integer of over ${MAX_DIGITS} digits. Send it as a string.`);
  }
  return token === '-0' ? 0 : BigInt(token);
}

const restoreString = (text: string) => (text[0] === TAG ? text.slice(2) : text);

/** The exact value of what JSON.parse made of tagged text. */
export function restore(value: unknown, path: Path): Data {
  if (typeof value === 'string') {
    return value[0] === TAG && value[1] === NUMBER ? restoreNumber(value.slice(2), path) : restoreString(value);
  }
  if (typeof value !== 'object' || value === null) return value as Data;
  if (Array.isArray(value)) return value.map((item) => restore(item, path));
  const dict = new Map<string, Data>();
  for (const [key, item] of Object.entries(value)) dict.set(restoreString(key), restore(item, path));
  return dict;
}
