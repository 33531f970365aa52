import { fail, unsupported } from './errors';
import { charge, chargeRead, chargeScan, checkLength, reserveList, reserveText } from './meter';

/** Python's whitespace, unlike JavaScript's, has U+001C to U+001F and U+0085, and lacks U+FEFF. */
export const SPACE = '[\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]';
const ONE_SPACE = new RegExp(SPACE);
const SPACE_BY_CODE = Uint8Array.from({ length: 0x3001 }, (_, code) =>
  Number(ONE_SPACE.test(String.fromCharCode(code))),
);
const SURROGATE = /[\ud800-\udfff]/;

export const isSpace = (code: number): boolean => code < SPACE_BY_CODE.length && SPACE_BY_CODE[code] === 1;
const isLowSurrogate = (code: number): boolean => (code & 0xfc00) === 0xdc00;

export function skipSpace(text: string, from: number): number {
  let index = from;
  while (index < text.length && isSpace(text.charCodeAt(index))) index++;
  return index;
}

export function skipSpaceBack(text: string, from = text.length): number {
  let index = from;
  while (index > 0 && isSpace(text.charCodeAt(index - 1))) index--;
  return index;
}

function hasSurrogates(text: string): boolean {
  chargeRead(text);
  return SURROGATE.test(text);
}

export function codePoints(text: string): string[] {
  reserveList(text.length);
  charge(text.length);
  return Array.from(text);
}

export function codePointLength(text: string): number {
  if (!hasSurrogates(text)) return text.length;
  chargeScan(text);
  let length = 0;
  for (let index = 0; index < text.length; index++) if (!isLowSurrogate(text.charCodeAt(index))) length++;
  return length;
}

/** `text[start:stop]` for bounds within the text, which has `length` code points. */
export function substring(text: string, length: number, start: number, stop: number): string {
  if (length === text.length) return text.slice(start, stop);
  const advance = (from: number, count: number) => {
    let index = from;
    for (let left = count; left > 0; left--) index += isLowSurrogate(text.charCodeAt(index + 1)) ? 2 : 1;
    return index;
  };
  charge(stop >> 3);
  const first = advance(0, Math.min(start, stop));
  return text.slice(first, advance(first, stop - start));
}

export function fromCodePoint(code: number): string {
  if (code < 0 || code > 0x10ffff) fail('The character code is out of range');
  return code >= 0xd800 && code <= 0xdfff ? unsupported('a lone surrogate') : String.fromCodePoint(code);
}

export function compareText(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  let index = 0;
  while (index < shared && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  charge(((left.length + right.length) >> 4) + (index >> 3));
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/** Paying for the shorter side keeps `text = text + piece` linear and makes doubling dear. */
export function concat(left: string, right: string): string {
  checkLength(left.length + right.length);
  charge(Math.min(left.length, right.length) >> 4);
  return left + right;
}

export function repeat(text: string, count: number): string {
  if (count <= 0 || text === '') return '';
  reserveText(text.length * count);
  return text.repeat(count);
}

export function join(parts: readonly string[], separator: string): string {
  charge(1 + parts.length);
  reserveText(parts.reduce((sum, part) => sum + part.length, separator.length * Math.max(0, parts.length - 1)));
  return parts.join(separator);
}

/** Replaces matches one at a time, as `String.replace` would collect them all before any could be paid for. */
export function substitute(text: string, pattern: RegExp, replacement: (match: RegExpExecArray) => string): string {
  chargeScan(text);
  let result = '';
  for (let end = 0; ;) {
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    if (!match) return concat(result, text.slice(end));
    charge(5);
    result = concat(result, text.slice(end, match.index) + replacement(match));
    end = match.index + match[0].length;
  }
}

export function strip(text: string, characters: string | null, fromStart = true, fromEnd = true): string {
  chargeRead(text);
  if (characters === null) {
    const start = fromStart ? skipSpace(text, 0) : 0;
    const end = fromEnd ? skipSpaceBack(text) : text.length;
    charge((start + text.length - end) >> 2);
    return text.slice(start, end);
  }
  const isStripped = (index: number, width: number) => {
    charge(2 + (characters.length >> 3));
    return characters.includes(text.slice(index, index + width));
  };
  let start = 0;
  let end = text.length;
  while (fromStart && start < end) {
    const width = isLowSurrogate(text.charCodeAt(start + 1)) ? 2 : 1;
    if (!isStripped(start, width)) break;
    start += width;
  }
  while (fromEnd && start < end) {
    const width = isLowSurrogate(text.charCodeAt(end - 1)) ? 2 : 1;
    if (!isStripped(end - width, width)) break;
    end -= width;
  }
  return text.slice(start, end);
}

/** `leftShare` says how much of the missing width goes before the text. */
export function pad(text: string, width: number, fill: string, leftShare: (missing: number) => number): string {
  if (width <= 0) return text;
  const missing = Math.max(0, width - codePointLength(text));
  const before = leftShare(missing);
  return concat(concat(repeat(fill, before), text), repeat(fill, missing - before));
}

export const alignLeft = (): number => 0;
export const alignRight = (missing: number): number => missing;

export const center = (text: string, width: number, fill: string): string =>
  pad(text, width, fill, (missing) => Math.floor(missing / 2) + (missing & width & 1));
