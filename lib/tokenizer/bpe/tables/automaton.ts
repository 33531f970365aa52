/**
 * A split pattern as transition tables. A table has a row of 256 entries for each state, and an entry is
 *
 *     bits 8 to 15: the next state's row    bits 0 to 7: flags
 *
 * A state is written as the index of its row's first entry, a multiple of 256. So `table[state | column]` is a step,
 * and `entry & STATE` the next state.
 */
export interface Automaton {
  /** The column of each code point. An ASCII character is its own column; others share one if the pattern allows. */
  columns: Uint8Array;
  /** Finds one match. Its flag is ACCEPTS. */
  single: Uint16Array;
  /** Runs on from each match into the next. Its flag is CUT, which comes one character late. */
  continuous: Uint16Array;
  /** For two ASCII bytes, read as a little-endian number: their column in `double`. */
  pairs: Uint16Array;
  /** Two steps of `continuous` at once. Its flags are CUT for the first and SECOND_CUT for the second. */
  double: Uint16Array;
}

export const ROW = 256;
/** The column that is read once after the last character. */
export const END_OF_TEXT = ROW - 1;

export const DEAD = 0;
export const START = ROW;
/** Inside text that the pattern does not match. The continuous table has no dead state, so this takes its row. */
export const GAP = DEAD;
/** The word ended further back, or was no match at all. The continuous table never leaves this state. */
export const REWIND = 2 * ROW;

/** A match ends before this character. */
export const ACCEPTS = 1;
/** A word ends before the previous character. */
export const CUT = 1;
export const SECOND_CUT = 2;
export const STATE = 0xff00;
