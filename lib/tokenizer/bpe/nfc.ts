import { classSource, UNICODE } from './unicode';

const NEWER_THAN_RUST = new RegExp(`([${classSource(UNICODE.newerThanNfc)}])`, 'u');
/** `String.normalize` orders a run of marks by insertion, in quadratic time. Longer runs than this we order first. */
const LONG_RUN = 64;
const MARKS_AHEAD = /\p{M}{16}/uy;
/** Bounded, as the regex engine keeps a stack entry for each repetition. */
const MARKS = /\p{M}{1,4096}/gu;

/** A quick answer for the usual text. False means only that `toNfc` has to look. */
export const isSurelyNfc = (text: string) => !mayHaveLongRun(text) && text.normalize('NFC') === text;

/** NFC by the Rust library's Unicode data, to which newer characters are opaque. */
export function toNfc(text: string) {
  if (isSurelyNfc(text)) return text;
  const normalize = (known: string) => (mayHaveLongRun(known) ? orderLongRuns(known) : known).normalize('NFC');
  return text
    .split(NEWER_THAN_RUST)
    .map((part, at) => (at % 2 === 0 ? normalize(part) : part))
    .join('');
}

/** Samples the text: a long run cannot fit between two samples. */
function mayHaveLongRun(text: string) {
  for (let at = LONG_RUN; at < text.length; at += LONG_RUN) {
    if (text.charCodeAt(at) < 0x300) continue;
    MARKS_AHEAD.lastIndex = at;
    if (MARKS_AHEAD.test(text)) return true;
  }
  return false;
}

function orderLongRuns(text: string) {
  const runs: { start: number; end: number }[] = [];
  for (const { index, 0: marks } of text.matchAll(MARKS)) {
    const last = runs.at(-1);
    if (last?.end === index) last.end += marks.length;
    else if (marks.length >= LONG_RUN) runs.push({ start: index, end: index + marks.length });
  }
  let ordered = '';
  let done = 0;
  for (const { start, end } of runs) {
    ordered += text.slice(done, start) + orderMarks(text.slice(start, end));
    done = end;
  }
  return ordered + text.slice(done);
}

/** Canonical ordering by buckets: a stable sort by combining class, between marks of class zero. */
function orderMarks(run: string) {
  let ordered = '';
  let buckets: string[][] = [];
  const flush = () => {
    for (const bucket of Object.values(buckets)) ordered += bucket.join('');
    buckets = [];
  };
  for (const character of run) {
    for (const { mark, order } of decomposition(character)) {
      if (order === 0) {
        flush();
        ordered += mark;
      } else {
        buckets[order] ??= [];
        buckets[order].push(mark);
      }
    }
  }
  flush();
  return ordered;
}

const decompositions = new Map<string, { mark: string; order: number }[]>();

function decomposition(character: string) {
  let marks = decompositions.get(character);
  if (!marks) {
    marks = [...character.normalize('NFD')].map((mark) => ({ mark, order: classOrder(mark) }));
    decompositions.set(character, marks);
  }
  return marks;
}

const swaps = (first: string, second: string) => (first + second).normalize('NFD') !== first + second;
let classSamples: string[] | undefined;

/** JavaScript does not tell combining classes, but `normalize` shows their order. Class zero has order zero. */
function classOrder(mark: string) {
  classSamples ??= sampleEachClass();
  return isReordered(mark) ? classSamples.findIndex((sample) => !swaps(mark, sample)) + 1 : 0;
}

const isReordered = (mark: string) => swaps('\u0345', mark) || swaps(mark, '\u0334');

function sampleEachClass() {
  const characters = Array.from({ length: 0x20000 }, (_, codePoint) => String.fromCodePoint(codePoint));
  const marks = characters.filter((it) => /\p{M}/u.test(it) && it.normalize('NFD') === it && isReordered(it));
  return [...marks.join('').normalize('NFD')].filter((mark, at, sorted) => at === 0 || swaps(mark, sorted[at - 1]));
}
