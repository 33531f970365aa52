import { UNBOUNDED } from '../../budget';
import { classSource, UNICODE } from './unicode';

const NEWER_THAN_RUST = new RegExp(`([${classSource(UNICODE.newerThanNfc)}])`, 'u');
/** `String.normalize` orders a run of marks by insertion, in quadratic time. Longer runs than this we order first. */
const LONG_RUN = 64;
const MARKS_AHEAD = /\p{M}{16}/uy;
/** Bounded, as the regex engine keeps a stack entry for each repetition. */
const MARKS = /\p{M}{1,4096}/gu;

/** A quick answer for the usual text. False means only that `toNfc` has to look. */
export const isSurelyNfc = (text: string) => !mayHaveLongRun(text) && text.normalize('NFC') === text;

/** What `toNfc` costs for a text that is not surely NFC. Ordering a long run first has to sample all of Unicode. */
export const stepsToNormalize = (text: string) => (mayHaveLongRun(text) ? UNBOUNDED : text.length);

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

const componentsOf = (character: string) =>
  character < '\xc0' || NEWER_THAN_RUST.test(character) ? [character] : [...character.normalize('NFD')];

/**
 * For each character of a text's NFC, the index of the character of the text that the Rust library aligns it with, or
 * -1 for none.
 *
 * That library walks both texts. Each component that came first in a character of the text stands for one step, and a
 * character of the result takes the steps of all its components. With no step, it aligns as the one before it does.
 */
export function alignNfc(text: string, normalized: string): number[] {
  // Sorting marks never swaps two that are the same, so a queue for each tells where it came from.
  const queues = new Map<string, { steps: number[]; taken: number }>();
  for (const character of text) {
    for (const [at, component] of componentsOf(character).entries()) {
      const queue = queues.getOrInsertComputed(component, () => ({ steps: [], taken: 0 }));
      queue.steps.push(at === 0 ? 1 : 0);
    }
  }
  let next = 0;
  return Array.from(normalized, (character) => {
    const start = next;
    for (const component of componentsOf(character)) {
      const queue = queues.get(component);
      next += queue ? queue.steps[queue.taken++] : 0;
    }
    return next > start ? start : start - 1;
  });
}
