import { seamHolds } from '../tables/lineage';
import { pinned } from './pinned';

const hot = pinned;
const SHORTEST_PART = 3;
const SPACE = 0x20;

/** A new identifier is mostly made of known words. Checking the seams between those is much faster than merging. */
export class IdentifierEncoder {
  constructor(private readonly words: { encodePart(start: number, end: number, from: number): number }) {}

  /** Appends the word's ids and returns the new count, or -1 if it has no parts, or they do not hold. */
  encode(start: number, end: number, from: number) {
    if (!endsInAscii(end)) return -1;
    const { words } = this;
    let next = likelySeam(start, end);
    if (next === end) return -1;
    let lastStart = start;
    let lastFrom = from;
    let count = words.encodePart(start, next, from);
    // Counts the bytes that were encoded again, to keep the time linear.
    for (let at = next, redone = 0; at < end; at = next) {
      if (count === lastFrom || redone > end - start) return -1;
      next = likelySeam(at, end);
      const to = words.encodePart(at, next, count);
      if (this.holds(count, to)) {
        lastStart = at;
        lastFrom = count;
        count = to;
      } else {
        redone += next - lastStart;
        count = words.encodePart(lastStart, next, lastFrom);
        if (lastStart > start && !this.holds(lastFrom, count)) return -1;
      }
    }
    return count;
  }

  /** Whether the ids from `seam` to `to` stay apart from those before them. */
  private holds(seam: number, to: number) {
    return seam < to && seamHolds(hot.tables.lineage, hot.ranks, hot.ids[seam - 1], hot.ids[seam]);
  }
}

/** Spares a search for seams in scripts that have none. */
const endsInAscii = (end: number) => hot.view.getInt8(end - 1) >= 0;

/** The next hump of camel case or end of indentation, or else the end. */
function likelySeam(start: number, end: number) {
  const { view } = hot;
  for (let at = start + SHORTEST_PART; at < end - 1; at++) {
    const before = view.getUint8(at - 1);
    const after = view.getUint8(at);
    if (after >= 0x41 && after <= 0x5a && before >= 0x61 && before <= 0x7a) return at;
    if (before === SPACE && after !== SPACE && view.getUint8(at - 2) === SPACE) return at;
  }
  return end;
}
