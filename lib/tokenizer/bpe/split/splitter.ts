import type { Bytes } from '../utf8';

export interface Splitter {
  /** Appends the end of each piece of a non-empty stretch to `cuts[0, count)`, and returns the new count. */
  split(text: Bytes, start: number, end: number, cuts: Int32Array, count: number): number;
}
