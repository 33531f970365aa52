import { characterSize, codePointAt } from '../utf8';
import * as automaton from './automaton';
import type { Splitter } from './splitter';

// Local copies compile to constants in the hot loop; imported names are property reads.
const { ACCEPTS, CUT, DEAD, END_OF_TEXT, GAP, REWIND, START } = automaton;
const STATE = 0xff00;

/** Isolates the matches of a pattern. Text between matches makes pieces too. */
export class PatternSplitter implements Splitter {
  constructor(private readonly tables: automaton.Automaton) {}

  split(bytes: Uint8Array, start: number, end: number, cuts: Int32Array, count: number) {
    const { columns, continuous } = this.tables;
    const first = count;
    let state = START;
    let at = start;
    for (;;) {
      // A word's end is data here, not a branch: the processor would mispredict that branch once a word.
      while (at < end && (state & REWIND) === 0) {
        const lead = bytes[at];
        cuts[count] = at;
        if (lead < 0x80) {
          state = continuous[(state & STATE) | lead];
          at++;
        } else {
          state = continuous[(state & STATE) | 0x80 | columns[codePointAt(bytes, at)]];
          at += characterSize(lead);
        }
        count += state & CUT;
      }
      if ((state & REWIND) === 0 && continuous[(state & STATE) | END_OF_TEXT] !== REWIND) break;

      const pieceStart = count > first ? cuts[count - 1] : start;
      at = this.matchEnd(bytes, pieceStart, end);
      state = START;
      if (at >= 0) {
        if (at === end) break;
        cuts[count++] = at;
      } else {
        // No match starts here after all, so this character opens a gap or extends the one before it.
        if (count > first && this.matchEnd(bytes, count > first + 1 ? cuts[count - 2] : start, end) < 0) count--;
        at = pieceStart + characterSize(bytes[pieceStart]);
        state = GAP;
      }
    }
    cuts[count] = end;
    return count + 1;
  }

  private matchEnd(bytes: Uint8Array, start: number, end: number) {
    const { columns, single } = this.tables;
    let matched = -1;
    for (let at = start, state = START; state !== DEAD; ) {
      const lead = bytes[at];
      const column = at === end ? END_OF_TEXT : lead < 0x80 ? lead : 0x80 | columns[codePointAt(bytes, at)];
      const entry = single[state | column];
      if (entry & ACCEPTS) matched = at;
      state = entry & STATE;
      at += characterSize(lead);
    }
    return matched;
  }
}
