import { fail } from './errors';
import { charge } from './meter';
import { codePoints, isSpace } from './strings';

export interface WrapOptions {
  width: number;
  breakLongWords: boolean;
  /** Whether a hyphen or a dash ends a word. */
  splitAtHyphens: boolean;
  /** Whether a word longer than a line is cut at a hyphen if it can be. */
  breakAtHyphens: boolean;
}

const BLANK = '[\\t-\\r ]';
const WORD = '[\\p{L}\\p{N}_]';
const LETTER = '[\\p{L}\\p{Nl}\\p{No}_]';
const DASH = `(?<=${WORD}|[!"'&.,?])-{2,}(?=${WORD})`;
const HYPHEN = `-(?<=${LETTER}{2}-|${LETTER}-${LETTER}-)(?=${LETTER}-?${LETTER})`;
const PLAIN_CHUNK = new RegExp(`${BLANK}+|[^\\t-\\r ]+`, 'gu');
const HYPHENATED_CHUNK = new RegExp(`${BLANK}+|${DASH}|.+?(?:${HYPHEN}|(?=${BLANK}|$|${DASH}))`, 'gsu');

const isBlank = (chunk: string[]) => chunk.every((character) => isSpace(character.charCodeAt(0)));

function cutPosition(word: string[], room: number, atHyphens: boolean): number {
  const head = word.slice(0, room);
  const hyphen = atHyphens ? head.lastIndexOf('-') : -1;
  return head.some((character, index) => index < hyphen && character !== '-') ? hyphen + 1 : room;
}

/** Python's `textwrap.wrap` for one line, with tabs and other whitespace kept. */
export function wrap(text: string, { width, breakLongWords, splitAtHyphens, breakAtHyphens }: WrapOptions): string[] {
  if (width <= 0) fail('The width must be positive');
  charge(8 + 4 * text.length);
  const pending = (text.match(splitAtHyphens ? HYPHENATED_CHUNK : PLAIN_CHUNK) ?? []).map(codePoints).reverse();
  const next = () => pending[pending.length - 1];
  const lines: string[] = [];
  while (pending.length > 0) {
    charge(12 + (next().length >> 2));
    if (lines.length > 0 && isBlank(next())) pending.pop();
    const line: string[][] = [];
    let room = width;
    for (; pending.length > 0 && next().length <= room; pending.pop()) {
      line.push(next());
      room -= next().length;
    }
    if (pending.length > 0 && next().length > width) {
      if (breakLongWords) line.push(next().splice(0, cutPosition(next(), room, breakAtHyphens)));
      else if (line.length === 0) line.push(...pending.splice(-1));
    }
    if (isBlank(line.at(-1) ?? [])) line.pop();
    if (line.length > 0) lines.push(line.map((chunk) => chunk.join('')).join(''));
  }
  return lines;
}
