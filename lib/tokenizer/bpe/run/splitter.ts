export interface Splitter {
  /** After a split, the count of cuts that would be the same however the text went on. */
  readonly settled: number;
  /** Appends the end of each word of a non-empty stretch of the pinned text to the cuts, and returns their new count. */
  split(start: number, end: number, count: number): number;
}
