export interface Splitter {
  /** Appends the end of each word of a non-empty stretch of the pinned text to the cuts, and returns their new count. */
  split(start: number, end: number, count: number): number;
}
