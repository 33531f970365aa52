import * as automaton from '../tables/automaton';
import { characterSize, codePointOf } from '../utf8';
import { pin, pinned } from './pinned';
import { Residence, residentSteps } from './resident-steps';
import type { Splitter } from './splitter';

// Local copies compile to constants in the hot loop; imported names are property reads.
const { ACCEPTS, CUT, DEAD, END_OF_TEXT, GAP, REWIND, SECOND_CUT, START, STATE } = automaton;
const hot = pinned;
const steps = residentSteps;

const NOT_ASCII = 0x80808080 | 0;

/**
 * Isolates the matches of a pattern. Text between matches makes words too.
 *
 * In its loops a word's end is data, not a branch, which the processor would mispredict once a word. They are small
 * functions with no inner branch because only then does V8 hoist its checks of the arrays, which halves their time.
 */
export class PatternSplitter implements Splitter {
  settled = 0;
  private at = 0;
  /** Where the character before `at` begins. */
  private previous = 0;
  private state = START;
  private count = 0;
  private readonly residence: Residence;

  constructor(private readonly tables: automaton.Automaton) {
    this.residence = new Residence(tables);
  }

  split(start: number, end: number, first: number) {
    const { cuts } = hot;
    pin('automaton', this.tables);
    const share = this.residence.enter();
    this.at = start;
    this.state = START;
    this.count = first;
    this.settled = 0;
    for (;;) {
      while (this.at < end && this.state !== REWIND) {
        this.scanAscii(end, share);
        this.scanCharacters(end);
      }
      // So far nothing has depended on where the text ends. A rewind can still take back the latest cut.
      if (this.state !== REWIND) this.settled ||= Math.max(first, this.count - 1);
      const entry = hot.automaton.continuous[this.state | END_OF_TEXT];
      cuts[this.count] = this.previous;
      this.count += entry & CUT;
      if ((entry & STATE) !== REWIND) break;
      this.rewind(start, end, first);
    }
    cuts[this.count] = end;
    return this.count + 1;
  }

  /**
   * Four characters a round, and two a table read, as each read has to wait for the one before. Every possible cut is
   * written, and stays only if the count moves past it. The character before them must be ASCII too.
   */
  private scanAscii(end: number, share: number) {
    const { view, cuts } = hot;
    const { pairs, double } = steps;
    let { at, state, count } = this;
    if (this.previous !== at - 1) return;
    share |= 0;
    for (const last = (end - 4) | 0; at <= last && state !== REWIND; at = (at + 4) | 0) {
      const four = view.getInt32(at, true);
      if ((four & NOT_ASCII) !== 0) break;
      const front = double[state | (share | pairs[share | (four & 0xffff)])];
      const back = double[(front & STATE) | (share | pairs[share | (four >> 16)])];
      state = back & STATE;
      cuts[count] = (at - 1) | 0;
      count = (count + (front & CUT)) | 0;
      cuts[count] = at;
      count = (count + ((front & SECOND_CUT) >> 1)) | 0;
      cuts[count] = (at + 1) | 0;
      count = (count + (back & CUT)) | 0;
      cuts[count] = (at + 2) | 0;
      count = (count + ((back & SECOND_CUT) >> 1)) | 0;
    }
    this.previous = at - 1;
    this.stopAt(at, state, count);
  }

  /** One character a round, until `scanAscii` can take over. */
  private scanCharacters(end: number) {
    const { view, cuts } = hot;
    const { columns, continuous } = hot.automaton;
    let { at, previous, state, count } = this;
    while (at < end && state !== REWIND) {
      const four = view.getInt32(at, true);
      if (((four & NOT_ASCII) | ((end - at - 4) >> 31) | (at - previous - 1)) === 0) break;
      const entry = continuous[state | columns[codePointOf(four)]];
      state = entry & STATE;
      cuts[count] = previous;
      count = (count + (entry & CUT)) | 0;
      previous = at;
      at = (at + characterSize(four)) | 0;
    }
    this.previous = previous;
    this.stopAt(at, state, count);
  }

  private stopAt(at: number, state: number, count: number) {
    this.at = at;
    this.state = state;
    this.count = count;
  }

  /** Finds where the last word really ends, and goes on from there. */
  private rewind(start: number, end: number, first: number) {
    const { view, cuts } = hot;
    const { count } = this;
    const wordStart = count > first ? cuts[count - 1] : start;
    const wordEnd = this.matchEnd(wordStart, end);
    if (wordEnd >= 0) {
      cuts[count] = wordEnd;
      return this.stopAt(wordEnd, START, count + 1);
    }
    // No match starts here after all, so this character opens a gap or extends the one before it.
    const followsGap = count > first && this.matchEnd(count > first + 1 ? cuts[count - 2] : start, end) < 0;
    this.stopAt(wordStart + characterSize(view.getUint8(wordStart)), GAP, followsGap ? count - 1 : count);
  }

  private matchEnd(start: number, end: number) {
    const { view } = hot;
    const { columns, single } = hot.automaton;
    let matched = -1;
    for (let at = start | 0, state = START; state !== DEAD;) {
      const four = view.getInt32(at, true);
      const entry = single[state | (at === end ? END_OF_TEXT : columns[codePointOf(four)])];
      if (entry & ACCEPTS) matched = at;
      state = entry & STATE;
      at = (at + characterSize(four)) | 0;
    }
    return matched;
  }
}
