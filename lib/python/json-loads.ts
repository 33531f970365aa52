// JSON.parse turns 1.0 into 1, rounds big integers, moves integer-like keys first and refuses NaN; Python's json.loads
// does none of that. So those few tokens are rewritten as tagged strings, which JSON.parse keeps, and restored after it.
//
// Keys also lose their escapes. In some releases JSON.parse can read an escaped key as one with a backslash that it
// saw earlier in any text: https://github.com/nodejs/node/issues/63785
import { type Data, Float } from './data';
import { fail, PythonError } from './errors';
import { closingQuote, depthChange, isDigit, opensString } from './json-scan';

// A rare character that needs no escape. A string that begins with it is tagged in its turn.
const TAG = '\x7f';
const OPENS_WITH_TAG = new RegExp(`${TAG}|\\\\u007[fF]`, 'y');
const KEY = 'k';
const STRING = 's';
const NUMBER = 'n';

const NUMBER_TOKEN = /NaN|-?(?:Infinity|(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)/y;
const INTEGER = /^-?\d+$/;
const KEY_END = /\s*:/y;
/** Python's own limit, which also keeps BigInt's cost down. */
const MAX_DIGITS = 4300;

const mayOpenNumber = (code: number) => isDigit(code) || code === 0x2d || code === 0x49 || code === 0x4e;

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

const isKey = (text: string, end: number) => matchesAt(KEY_END, text, end);
const mayNeedTag = (text: string) => isDigit(text.charCodeAt(0)) || text[0] === TAG || text.includes('\\');

/** One spelling for each key, so that JSON.parse still finds those that repeat. */
function respellKey(source: string): string {
  const key: string = JSON.parse(`"${source}"`);
  return mayNeedTag(JSON.stringify(key).slice(1, -1)) ? TAG + KEY + Buffer.from(key, 'utf16le').toString('hex') : key;
}

/** What to write between these quotes, if not what is there. */
function respellString(text: string, open: number, close: number): string | undefined {
  const source = text.slice(open + 1, close);
  if (!mayNeedTag(source)) return undefined;
  if (isKey(text, close + 1)) return respellKey(source);
  return matchesAt(OPENS_WITH_TAG, text, open + 1) ? TAG + STRING + source : undefined;
}

/** Whether a number may have been spelled in a way that JSON.parse loses. */
const isAmbiguous = (number: number) => Number.isInteger(number) || !Number.isFinite(number);

function numberNeedsTag(token: string): boolean {
  const number = Number(token);
  return INTEGER.test(token) ? !Number.isSafeInteger(number) || token === '-0' : isAmbiguous(number);
}

/** The end of a number with a fraction or an exponent, inside an object or a list. */
const FLOAT_END = /[.eE][-+]?\d+\s*[,\]}]/;

/** Whether any number in the JSON of an object or a list is spelled as a float. A string can make it seem so. */
export const maySpellFloat = (json: string) => FLOAT_END.test(json);

/** Whether JSON.parse may have lost something in this value. `hasFloat` is `maySpellFloat` of its text. */
export function mayBeInexact(value: unknown, hasFloat: () => boolean): boolean {
  if (typeof value === 'number')
    return Number.isSafeInteger(value) && !Object.is(value, -0) ? hasFloat() : isAmbiguous(value);
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some((item) => mayBeInexact(item, hasFloat));
  const members = value as Record<string, unknown>;
  for (const key in members) if (mayNeedTag(key) || mayBeInexact(members[key], hasFloat)) return true;
  return false;
}

/** Tags what JSON.parse would lose. Gives undefined if there is nothing to tag. Invalid JSON throws or stays so. */
export function tag(text: string, maxDepth: number): string | undefined {
  let tagged = '';
  let copied = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (opensString(code)) {
      const close = closingQuote(text, at);
      const respelled = respellString(text, at, close);
      if (respelled !== undefined) {
        tagged += text.slice(copied, at + 1) + respelled;
        copied = close;
      }
      at = close;
    } else if (mayOpenNumber(code)) {
      if (!matchesAt(NUMBER_TOKEN, text, at)) continue;
      const end = NUMBER_TOKEN.lastIndex;
      const token = text.slice(at, end);
      if (numberNeedsTag(token) && !isKey(text, end)) {
        tagged += `${text.slice(copied, at)}"${TAG}${NUMBER}${token}"`;
        copied = end;
      }
      at = end - 1;
    } else {
      depth += depthChange(code);
      if (depth > maxDepth) fail(`is nested over ${maxDepth} levels deep (limits.jsonDepth). Flatten it.`);
    }
  }
  return copied > 0 ? tagged + text.slice(copied) : undefined;
}

function restoreNumber(token: string): Data {
  if (!INTEGER.test(token)) return new Float(Number(token));
  if (token.replace('-', '').length > MAX_DIGITS) {
    fail(`holds an integer of over ${MAX_DIGITS} digits. Send it as a string.`);
  }
  return token === '-0' ? 0 : BigInt(token);
}

function restoreString(text: string): string {
  if (text[0] !== TAG) return text;
  return text[1] === KEY ? Buffer.from(text.slice(2), 'hex').toString('utf16le') : text.slice(2);
}

/** The exact value of what JSON.parse made of tagged text. */
export function restore(value: unknown): Data {
  if (typeof value === 'string') {
    return value[0] === TAG && value[1] === NUMBER ? restoreNumber(value.slice(2)) : restoreString(value);
  }
  if (typeof value !== 'object' || value === null) return value as Data;
  if (Array.isArray(value)) return value.map((item) => restore(item));
  const dict = new Map<string, Data>();
  for (const [key, item] of Object.entries(value)) dict.set(restoreString(key), restore(item));
  return dict;
}

/**
 * Python's `json.loads`, or undefined for text that is not JSON. For JSON past a limit it throws a `PythonError`, whose
 * message continues a sentence about the text.
 */
export function loads(text: string, maxDepth: number): Data | undefined {
  try {
    const tagged = tag(text, maxDepth);
    return tagged === undefined ? JSON.parse(text) : restore(JSON.parse(tagged));
  } catch (error) {
    if (error instanceof PythonError) throw error;
    return undefined;
  }
}
