import { sharedArray, sharedCopy } from '../../shared-array';
import { requires } from '../../unsupported';
import {
  ACCEPTS,
  type Automaton,
  CUT,
  DEAD,
  END_OF_TEXT,
  GAP,
  REWIND,
  ROW,
  SECOND_CUT,
  START,
  STATE,
} from '../tables/automaton';
import { CODE_POINTS, type CodePointSet, includes } from '../unicode';
import { buildNfa, type NfaNode } from './nfa';

/** Each table is made from the one before: `tables/automaton.ts` says what they hold. */
export function buildAutomaton(pattern: string): Automaton {
  const { start, sets } = buildNfa(pattern);
  const { columns, samples } = groupCodePoints(sets);
  const single = determinize(start, samples);
  const continuous = delay(chain(single), single);
  return {
    columns,
    single: sharedCopy(Uint16Array, single),
    continuous: sharedCopy(Uint16Array, continuous),
    ...doubleSteps(continuous),
  };
}

/** Gives one column to all code points that the pattern cannot tell apart, and one sample of each column. */
function groupCodePoints(sets: CodePointSet[]) {
  const edges = [...new Set([128, ...sets.flat(), CODE_POINTS])].filter((edge) => edge >= 128).sort((a, b) => a - b);
  const ascii = [...Array(128).keys()];
  const { groups, samples } = group(edges.slice(0, -1), (edge) => sets.map((set) => Number(includes(set, edge))));
  const columns = sharedArray(Uint8Array, CODE_POINTS);
  columns.set(ascii);
  for (const [at, number] of groups.entries()) columns.fill(ascii.length + number, edges[at], edges[at + 1]);
  return { columns, samples: [...ascii, ...samples] };
}

/** The subset construction, over lists in order of priority. */
function determinize(start: NfaNode, samples: number[]) {
  // DEAD, START and a row for REWIND.
  const states: NfaNode[][] = [[], [start], []];
  const table: number[] = [];
  for (const threads of states) {
    for (let column = 0; column < ROW; column++) {
      const { survivors, accepts } = advance(threads, samples[column]);
      let state = states.findIndex(
        (it) => it.length === survivors.length && it.every((node, at) => node === survivors[at]),
      );
      if (state < 0) state = states.push(survivors) - 1;
      table.push(state * ROW + (accepts ? ACCEPTS : 0));
    }
  }
  return table;
}

/** Feeds one character, or the end of the text, to each thread. A match ends all threads of lower priority. */
function advance(threads: NfaNode[], codePoint: number | undefined) {
  const survivors = new Set<NfaNode>();
  const matches = (node: NfaNode): boolean => {
    if (node.kind === 'match') return true;
    if (node.kind === 'choice') return node.options.some(matches);
    const fits = codePoint !== undefined && node.test(codePoint);
    if (node.kind === 'unless') return !fits && matches(node.next);
    if (fits) survivors.add(node.next);
    return false;
  };
  const accepts = threads.some(matches);
  return { survivors: [...survivors], accepts };
}

/**
 * Joins match to match: where `single` would stop after a match, this reports a cut and takes the first step of the
 * next match. Where it would stop without one, the word ended earlier, so this rewinds. Cuts are not yet late.
 */
function chain(single: number[]) {
  return single.map((entry, index) => {
    const column = index % ROW;
    const state = index - column;
    const next = entry & ~ACCEPTS;
    const restart = single[START + column];
    if (state === START) return restart;
    if (state === GAP) return restart === DEAD && column !== END_OF_TEXT ? GAP : restart | CUT;
    if (next !== DEAD) return next;
    return entry & ACCEPTS ? restart | CUT : REWIND;
  });
}

/**
 * Reports each cut a character late, so that a match can give back its last character, as indentation gives its last
 * space to the word after it. Rewinding for that took half the time of splitting code.
 */
function delay(chained: number[], single: number[]) {
  const mayRewind = (state: number) => chained.slice(state, state + ROW).includes(REWIND);
  const rewinding = new Set(chained.map((_, index) => index).filter((index) => index % ROW === 0 && mayRewind(index)));
  // `entry` has the cut that is still owed. `retry` is the state had a word begun at the last character, if one could.
  const states = [GAP, START, REWIND].map((entry) => ({ entry, retry: REWIND }));
  const table: number[] = [];
  for (const before of states) {
    for (let column = 0; column < ROW; column++) {
      const givesBack = before.retry !== REWIND && chained[(before.entry & STATE) + column] === REWIND;
      const index = (givesBack ? before.retry : before.entry & STATE) + column;
      const entry = chained[index];
      const retry = single[index] & ACCEPTS && rewinding.has(entry) ? chained[START + column] : REWIND;
      let state = states.findIndex((it) => it.entry === entry && it.retry === retry);
      if (state < 0) state = states.push({ entry, retry }) - 1;
      table.push(state * ROW + (givesBack ? CUT : before.entry & CUT));
    }
  }
  return table;
}

/** Gives each of the items the number of its group, and one sample of each group. */
function group<Item>(items: Item[], behaviourOf: (item: Item) => number[]) {
  const samples: Item[] = [];
  const known = new Map<string, number>();
  const groups = items.map((item) => {
    const behaviour = behaviourOf(item).join();
    return known.getOrInsertComputed(behaviour, () => samples.push(item) - 1);
  });
  return { groups, samples };
}

/** Gives one column to all pairs of ASCII characters that every state treats alike, and writes their two steps. */
function doubleSteps(continuous: number[]) {
  const states = Array.from({ length: continuous.length / ROW }, (_, row) => row * ROW);
  const ascii = group([...Array(128).keys()], (character) => states.map((state) => continuous[state + character]));
  const twoSteps = ([first, second]: number[]) =>
    states.map((state) => {
      const halfway = continuous[state + first];
      const entry = continuous[(halfway & STATE) + second];
      return (entry & STATE) + (halfway & CUT) + (entry & CUT ? SECOND_CUT : 0);
    });
  const { groups, samples } = group(
    ascii.samples.flatMap((first) => ascii.samples.map((second) => [first, second])),
    twoSteps,
  );
  requires(samples.length <= ROW, 'few classes of ASCII characters');

  const pairs = sharedArray(Uint16Array, 0x8000);
  for (let first = 0; first < 128; first++)
    for (let second = 0; second < 128; second++)
      pairs[first | (second << 8)] = groups[ascii.groups[first] * ascii.samples.length + ascii.groups[second]];
  const double = sharedArray(Uint16Array, continuous.length);
  for (const [column, sample] of samples.entries())
    for (const [row, entry] of twoSteps(sample).entries()) double[row * ROW + column] = entry;
  return { pairs, double };
}
