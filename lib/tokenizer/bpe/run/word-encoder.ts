import type { BpeTables } from '../tables';
import { seamHolds } from '../tables/lineage';
import { hashBytes, TokenIndex } from '../tables/token-index';
import { LongWordCache } from './long-word-cache';
import { pin, pinned } from './pinned';
import { LONGEST_SHORT_WORD, ShortWordCache } from './short-word-cache';
import { WordMerger } from './word-merger';

const hot = pinned;
const SHORTEST_PART = 3;
const SPACE = 0x20;

/** Turns words of the pinned text into pinned ids, by the cheapest means that knows each. */
export class WordEncoder {
  private readonly shortWords = new ShortWordCache();
  private readonly longWords = new LongWordCache();
  private readonly vocabulary: TokenIndex;
  private readonly merger: WordMerger;

  constructor(private readonly tables: BpeTables) {
    this.vocabulary = new TokenIndex(tables.vocabulary, tables.words);
    this.merger = new WordMerger(tables);
  }

  pinTables() {
    pin('tables', this.tables);
    pin('vocabulary', this.vocabulary);
    this.shortWords.open();
    pin('ranks', this.merger.ranks);
  }

  /** Appends the ids of the words between `cuts[0]` and `cuts[words]`, and returns the new count. */
  encode(words: number, count: number) {
    const { shortWords } = this;
    for (let word = 0; word < words; word++) {
      word = shortWords.copyKnown(word, words, count);
      count = shortWords.count;
      if (word < words) count = this.encodeOne(hot.cuts[word], hot.cuts[word + 1], count, true);
    }
    return count;
  }

  private encodeOne(start: number, end: number, from: number, mayDivide: boolean): number {
    let to = end - start <= LONGEST_SHORT_WORD ? this.shortWords.copy(start, end, from) : -1;
    if (to >= 0) return to;

    const hash = hashBytes(hot.view, start, end);
    to = this.longWords.copy(hash, start, end, from);
    if (to >= 0) return to;
    to = this.copyToken(hash, start, end, from);
    if (to < 0 && mayDivide && endsInAscii(end)) to = this.encodeInParts(start, end, from);
    if (to < 0) to = this.merger.encode(start, end, from);

    if (!this.shortWords.store(start, end, from, to)) this.longWords.store(hash, start, end, from, to);
    return to;
  }

  private copyToken(hash: number, start: number, end: number, from: number) {
    const id = hot.vocabulary.find(hot.view, start, end, hash);
    hot.ids[from] = id;
    return id < 0 ? -1 : from + 1;
  }

  /**
   * A new identifier is mostly made of known words, and checking the seams between those takes a fraction of the time
   * of merging. Returns -1 if the word has no parts, or they do not hold.
   */
  private encodeInParts(start: number, end: number, from: number) {
    let next = likelySeam(start, end);
    if (next === end) return -1;
    let lastStart = start;
    let lastFrom = from;
    let count = this.encodeOne(start, next, from, false);
    // Counts the bytes that were encoded again, to keep the time linear.
    for (let at = next, redone = 0; at < end; at = next) {
      if (count === lastFrom || redone > end - start) return -1;
      next = likelySeam(at, end);
      const to = this.encodeOne(at, next, count, false);
      if (this.holds(count, to)) {
        lastStart = at;
        lastFrom = count;
        count = to;
      } else {
        redone += next - lastStart;
        count = this.encodeOne(lastStart, next, lastFrom, false);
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
