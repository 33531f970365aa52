import { fail } from './errors';
import { charge, chargeRead, chargeScan } from './meter';
import { codePoints, isSpace, join, skipSpace, skipSpaceBack } from './strings';

/** V8's search is linear only for short needles, so a long one is found by its start and each try is paid for. */
const PROBE_LENGTH = 64;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python ends a line at these.
const LINE_BREAK = /\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]/g;

function findFrom(text: string, needle: string, from: number): number {
  const probe = needle.slice(0, PROBE_LENGTH);
  for (let start = from; ;) {
    const index = text.indexOf(probe, start);
    charge(1 + (((index < 0 ? text.length : index) - start) >> 3));
    if (index < 0 || matchesAt(text, needle, index)) return index;
    start = index + 1;
  }
}

export function matchesAt(text: string, needle: string, index: number): boolean {
  chargeScan(needle);
  return index >= 0 && text.startsWith(needle, index);
}

/** In UTF-16 units. */
export function find(text: string, needle: string): number {
  const index = findFrom(text, needle, 0);
  if (index >= 0) chargeRead(text);
  return index;
}

export function findLast(text: string, needle: string, from = text.length): number {
  const probe = needle.slice(0, 1);
  for (let start = from - needle.length; start >= 0;) {
    const index = text.lastIndexOf(probe, start);
    charge(1 + ((start - index) >> 4));
    if (index < 0 || matchesAt(text, needle, index)) return index;
    charge(1);
    start = index - 1;
  }
  return -1;
}

export const expectSeparator = (separator: string): string => separator || fail('Empty separator');

/** A negative `limit` means no limit, here and below. */
export function split(text: string, separator: string, limit: number): string[] {
  const parts: string[] = [];
  let start = 0;
  while (parts.length !== limit) {
    const index = findFrom(text, separator, start);
    if (index < 0) return [...parts, text.slice(start)];
    charge(2);
    parts.push(text.slice(start, index));
    start = index + separator.length;
  }
  chargeRead(text);
  return [...parts, text.slice(start)];
}

export function splitFromEnd(text: string, separator: string, limit: number): string[] {
  chargeRead(text);
  const parts: string[] = [];
  let end = text.length;
  while (parts.length !== limit) {
    const index = findLast(text, separator, end);
    if (index < 0) break;
    charge(2);
    parts.push(text.slice(index + separator.length, end));
    end = index;
  }
  return [...parts, text.slice(0, end)].reverse();
}

export function splitWords(text: string, limit: number): string[] {
  chargeScan(text);
  const words: string[] = [];
  for (let start = skipSpace(text, 0); start < text.length;) {
    let end = words.length === limit ? text.length : start;
    while (end < text.length && !isSpace(text.charCodeAt(end))) end++;
    charge(2);
    words.push(text.slice(start, end));
    start = skipSpace(text, end);
  }
  return words;
}

export function splitWordsFromEnd(text: string, limit: number): string[] {
  chargeScan(text);
  const words: string[] = [];
  for (let end = skipSpaceBack(text); end > 0;) {
    let start = words.length === limit ? 0 : end;
    while (start > 0 && !isSpace(text.charCodeAt(start - 1))) start--;
    charge(2);
    words.push(text.slice(start, end));
    end = skipSpaceBack(text, start);
  }
  return words.reverse();
}

export function splitLines(text: string, keepEnds = false): string[] {
  chargeScan(text);
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    LINE_BREAK.lastIndex = start;
    const match = LINE_BREAK.exec(text);
    const next = match ? LINE_BREAK.lastIndex : text.length;
    charge(3);
    lines.push(text.slice(start, match && !keepEnds ? match.index : next));
    start = next;
  }
  return lines;
}

export function replace(text: string, old: string, replacement: string, limit: number): string {
  if (old !== '') return join(split(text, old, limit), replacement);
  const parts = ['', ...codePoints(text), ''];
  const cuts = limit < 0 ? parts.length : limit + 1;
  return join([join(parts.slice(0, cuts), replacement), join(parts.slice(cuts), '')], '');
}
