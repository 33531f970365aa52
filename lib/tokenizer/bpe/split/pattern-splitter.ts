import { type Bytes, characterSize, codePointOf } from '../utf8';
import * as automaton from './automaton';
import type { Splitter } from './splitter';

// Local copies compile to constants in the hot loop; imported names are property reads.
const { ACCEPTS, CUT, DEAD, END_OF_TEXT, GAP, REWIND, SECOND_CUT, START, STATE } = automaton;

/** Isolates the matches of a pattern. Text between matches makes pieces too. */
export class PatternSplitter implements Splitter {
  /** The count of cuts after `scan`. */
  private count = 0;

  constructor(private readonly tables: automaton.Automaton) {}

  split(text: Bytes, start: number, end: number, cuts: Int32Array, first: number) {
    const { bytes, view } = text;
    let count = first;
    for (let at = start, state = START; ; ) {
      const isDone = this.scan(text, at, end, cuts, count, state);
      count = this.count;
      if (isDone) break;

      const pieceStart = count > first ? cuts[count - 1] : start;
      at = this.matchEnd(view, pieceStart, end);
      if (at === end) break;
      if (at >= 0) {
        cuts[count++] = at;
        state = START;
        continue;
      }
      // No match starts here after all, so this character opens a gap or extends the one before it.
      if (count > first && this.matchEnd(view, count > first + 1 ? cuts[count - 2] : start, end) < 0) count--;
      at = pieceStart + characterSize(bytes[pieceStart]);
      state = GAP;
    }
    cuts[count] = end;
    return count + 1;
  }

  /**
   * Appends cuts until the end, or returns false at a piece that needs a second look.
   * A word's end is data here, not a branch, which the processor would mispredict once a word. What remains is the
   * wait for each table read, so ASCII goes two characters a read: 1.2 ns a byte in place of 2.5.
   */
  private scan({ view }: Bytes, at: number, end: number, cuts: Int32Array, count: number, state: number) {
    const { columns, continuous, pairColumns, double } = this.tables;
    at |= 0;
    count |= 0;
    state |= 0;
    while (at < end && (state & REWIND) === 0) {
      const four = view.getInt32(at, true);
      const second = (at + 1) | 0;
      cuts[count] = at;
      if ((four & 0x8080) === 0 && second < end) {
        state = double[((state & STATE) << 2) | pairColumns[four & 0x7f7f]];
        count = (count + (state & CUT)) | 0;
        cuts[count] = second;
        count = (count + ((state & SECOND_CUT) >> 1)) | 0;
        at = (at + 2) | 0;
      } else {
        state = continuous[(state & STATE) | columns[codePointOf(four)]];
        count = (count + (state & CUT)) | 0;
        at = (at + characterSize(four & 0xff)) | 0;
      }
    }
    this.count = count;
    return (state & REWIND) === 0 && continuous[(state & STATE) | END_OF_TEXT] !== REWIND;
  }

  private matchEnd(view: DataView, start: number, end: number) {
    const { columns, single } = this.tables;
    let matched = -1;
    for (let at = start | 0, state = START; state !== DEAD; ) {
      const four = view.getInt32(at, true);
      const entry = single[state | (at === end ? END_OF_TEXT : columns[codePointOf(four)])];
      if (entry & ACCEPTS) matched = at;
      state = entry & STATE;
      at = (at + characterSize(four & 0xff)) | 0;
    }
    return matched;
  }
}
