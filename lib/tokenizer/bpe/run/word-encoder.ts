import { asDataView } from '../../shared-array';
import type { BpeTables } from '../tables';
import { seamHolds } from '../tables/lineage';
import { hashBytes, TokenIndex } from '../tables/token-index';
import { LongWordCache } from './long-word-cache';
import { pin, pinned } from './pinned';
import { ShortWordCache, TOO_MANY_IDS } from './short-word-cache';
import { BATCH, LONGEST_SHORT_WORD, readKey, SPARE } from './word-keys';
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
    for (let first = 0; first < words; first += BATCH) {
      const size = Math.min(BATCH, words - first);
      shortWords.prepare(first, size);
      for (let key = 0; key < size; key++) {
        key = shortWords.copyKnown(key, size, count);
        count = shortWords.count;
        if (key < size) count = this.encodeOne(key, hot.cuts[first + key], hot.cuts[first + key + 1], count);
      }
    }
    return count;
  }

  /** Caches the tokens from `first` up to `last` that are whole words. Finding one anew waits for memory three times. */
  learnTokens(first: number, last: number) {
    const { shortWords, vocabulary } = this;
    const { bytes, offsets } = this.tables.vocabulary;
    const view = asDataView(bytes);
    for (let id = last - 1; id >= first; id--) {
      const length = offsets[id + 1] - offsets[id];
      if (length === 0 || length > LONGEST_SHORT_WORD) continue;
      if (vocabulary.find(view, offsets[id], offsets[id + 1]) !== id) continue;
      readKey(SPARE, view, offsets[id], length, shortWords.tag);
      hot.ids[0] = id;
      shortWords.store(SPARE, 0, 1);
    }
  }

  private encodePart(start: number, end: number, from: number) {
    readKey(SPARE, hot.view, start, end - start, this.shortWords.tag);
    return this.encodeOne(SPARE, start, end, from);
  }

  private encodeOne(key: number, start: number, end: number, from: number): number {
    const isShort = end - start <= LONGEST_SHORT_WORD;
    const known = isShort ? this.shortWords.copy(key, from) : TOO_MANY_IDS;
    if (known >= 0) return known;

    const hash = hashBytes(hot.view, start, end);
    let to = known === TOO_MANY_IDS ? this.longWords.copy(hash, start, end, from) : -1;
    if (to >= 0) return to;
    to = this.copyToken(hash, start, end, from);
    if (to < 0 && key !== SPARE && endsInAscii(end)) to = this.encodeInParts(start, end, from);
    if (to < 0) to = this.merger.encode(start, end, from);

    if (!isShort || !this.shortWords.store(key, from, to)) this.longWords.store(hash, start, end, from, to);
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
    let count = this.encodePart(start, next, from);
    // Counts the bytes that were encoded again, to keep the time linear.
    for (let at = next, redone = 0; at < end; at = next) {
      if (count === lastFrom || redone > end - start) return -1;
      next = likelySeam(at, end);
      const to = this.encodePart(at, next, count);
      if (this.holds(count, to)) {
        lastStart = at;
        lastFrom = count;
        count = to;
      } else {
        redone += next - lastStart;
        count = this.encodePart(lastStart, next, lastFrom);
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
