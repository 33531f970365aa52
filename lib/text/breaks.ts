// Where a text may be cut. `Intl.Segmenter` copies its whole input for each answer, so callers pass short stretches.

type Granularity = 'grapheme' | 'word' | 'sentence';

/** Longer than a word, and than most tokens. */
const NEAR = 64;

const segmenters: Partial<Record<Granularity, Intl.Segmenter>> = {};

function segmentsOf(text: string, granularity: Granularity) {
  segmenters[granularity] ??= new Intl.Segmenter('en', { granularity });
  return segmenters[granularity].segment(text);
}

/** The last break of one kind at or before `limit`, or 0. */
type Finder = (text: string, limit: number) => number;

const startOf = (granularity: Granularity): Finder => {
  return (text, limit) => segmentsOf(text, granularity).containing(limit)?.index ?? text.length;
};

const endOfLast = (pattern: RegExp): Finder => {
  return (text, limit) => {
    let end = 0;
    for (const match of text.slice(0, limit).matchAll(pattern)) end = match.index + match[0].length;
    return end;
  };
};

export const characterStart = startOf('grapheme');

export const codePointStart: Finder = (text, limit) =>
  (text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit;

/** The segments from a little before `index` to `ahead` units after it, each with its index in the whole text. */
export function segmentsNear(text: string, index: number, granularity: Granularity, ahead = NEAR) {
  const from = characterStart(text, Math.max(0, index - NEAR));
  const segments = segmentsOf(text.slice(from, codePointStart(text, index + ahead)), granularity);
  return Array.from(segments, ({ index, isWordLike }) => ({ index: from + index, isWordLike }));
}

const BEST_FIRST: Finder[] = [
  endOfLast(/\n[ \t\r\n]*\n|\u2029/g),
  // Unicode ends a sentence at every line's end, which is wrong for wrapped prose.
  (text, limit) => startOf('sentence')(text.replace(/[\r\n]/g, ' '), limit),
  endOfLast(/\n/g),
  endOfLast(/[ \t]+/g),
  (text, limit) => segmentsNear(text, limit, 'word').findLast(({ index }) => index <= limit)?.index ?? 0,
];

/**
 * The best place to cut, after `floor` and not after `limit`; `floor` if there is none. It falls inside a character,
 * such as an emoji of several code points, only if that one character spans the whole range.
 */
export function bestBreak(text: string, floor: number, limit: number) {
  // A break with only blanks before it would make an empty chunk.
  const content = floor + Math.max(0, text.slice(floor, limit).search(/\S/));
  for (const find of BEST_FIRST) {
    const found = find(text, limit);
    const cut = found > content ? characterStart(text, found) : 0;
    if (cut > content) return cut;
  }
  const cut = characterStart(text, limit);
  return cut > floor ? cut : Math.max(floor, codePointStart(text, limit));
}
