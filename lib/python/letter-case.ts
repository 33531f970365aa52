import { unsupported } from './errors';
import { charge, checkLength } from './meter';
import { substitute } from './strings';

const NOT_ASCII = /[^\0-\x7f]/;
const GEORGIAN = /[\u10d0-\u10ff]/;
const TITLE_CASE_DIGRAPHS = ['ǅ', 'ǈ', 'ǋ', 'ǲ'];

function convert(text: string, change: (text: string) => string): string {
  charge(1 + (text.length >> 4));
  if (NOT_ASCII.test(text)) charge(3 + text.length);
  const changed = change(text);
  checkLength(changed.length);
  return changed;
}

export const upper = (text: string): string => convert(text, (all) => all.toUpperCase());
export const lower = (text: string): string => convert(text, (all) => all.toLowerCase());

function titleLetter(letter: string): string {
  if (GEORGIAN.test(letter)) return letter;
  const capital = upper(letter);
  const [first, ...rest] = capital;
  if (rest.length > 0 && /[\u0149\u1f80-\u1fff]/.test(letter)) unsupported(`the title case of ${letter}`);
  charge(6);
  return TITLE_CASE_DIGRAPHS.find((digraph) => digraph.toUpperCase() === capital) ?? first + lower(rest.join(''));
}

/** Lowers `part` where it stands in `text`, because a sigma depends on the letters around it. */
function lowerAt(text: string, index: number, part: string): string {
  if (!part.includes('Σ')) return lower(part);
  const start = lower(text.slice(0, index)).length;
  return lower(text).slice(start, start + lower(part).length);
}

function capitalizeAt(text: string, index: number, word: string): string {
  const [first] = word;
  return titleLetter(first) + lowerAt(text, index + first.length, word.slice(first.length));
}

export const capitalize = (text: string): string => text && capitalizeAt(text, 0, text);

export const title = (text: string): string =>
  substitute(scanned(text), /\p{Cased}+/gu, (match) => capitalizeAt(text, match.index, match[0]));

export const swapCase = (text: string): string =>
  substitute(scanned(text), /(\p{Lowercase}+)|\p{Uppercase}+/gu, (match) =>
    match[1] ? upper(match[0]) : lowerAt(text, match.index, match[0]),
  );

/** Case folding is a trip through upper case, but for the dotless i, the final sigma and Cherokee. */
export const caseFold = (text: string): string =>
  substitute(scanned(lower(text)), /(\p{Script=Cherokee})|[^\0-\x7fı]/gu, ([letter, cherokee]) =>
    cherokee ? upper(letter) : lower(upper(letter)),
  );

/** Pays for a pass with Unicode property classes, which are much slower than a plain search. */
export function scanned(text: string): string {
  charge(2 + text.length);
  return text;
}

export const isLower = (text: string): boolean =>
  /\p{Lowercase}/u.test(scanned(text)) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
export const isUpper = (text: string): boolean =>
  /\p{Uppercase}/u.test(scanned(text)) && !/[\p{Lowercase}\p{Lt}]/u.test(text);

export const isTitle = (text: string): boolean =>
  /\p{Cased}/u.test(scanned(text)) &&
  !/\p{Cased}[\p{Uppercase}\p{Lt}]|(?<!\p{Cased})\p{Lowercase}/u.test(scanned(text));
