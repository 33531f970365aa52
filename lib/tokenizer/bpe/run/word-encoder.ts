import { asDataView } from '../../shared-array';
import type { BpeTables } from '../tables';
import { seamHolds } from '../tables/lineage';
import { hashBytes, TokenIndex } from '../tables/token-index';
import { LongWordCache } from './long-word-cache';
import { pin, pinned } from './pinned';
import { ShortWordCache, TOO_MANY_IDS } from './short-word-cache';
import { BATCH, LONGEST_SHORT_WORD, longKeys, readKey, readKeys, SPARE } from './word-keys';
import { WordMerger } from './word-merger';

const hot = pinned;
const SHORTEST_PART = 3;
const SPACE = 0x20;
const longHashes = new Int32Array(BATCH);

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
    for (let first = 0; first < words; first += BATCH)
      count = this.encodeBatch(first, Math.min(BATCH, words - first), count);
    return count;
  }

  private encodeBatch(first: number, size: number, count: number) {
    const { shortWords } = this;
    const { view, cuts } = hot;
    const longCount = readKeys(first, size, shortWords.tag);
    for (let long = 0; long < longCount; long++)
      longHashes[long] = hashBytes(view, cuts[first + longKeys[long]], cuts[first + longKeys[long] + 1]);
    this.longWords.fetch(longHashes, longCount);
    shortWords.fetch(size);

    for (let key = 0, long = 0; key < size; key++) {
      key = shortWords.copyKnown(key, size, count);
      count = shortWords.count;
      if (key === size) break;
      const start = cuts[first + key];
      const end = cuts[first + key + 1];
      if (end - start <= LONGEST_SHORT_WORD) count = this.encodeShort(key, start, end, count);
      else count = this.encodeLong(longHashes[long++], start, end, count, true);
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
    if (end - start > LONGEST_SHORT_WORD)
      return this.encodeLong(hashBytes(hot.view, start, end), start, end, from, false);
    readKey(SPARE, hot.view, start, end - start, this.shortWords.tag);
    return this.encodeShort(SPARE, start, end, from);
  }

  private encodeShort(key: number, start: number, end: number, from: number): number {
    let to = this.shortWords.copy(key, from);
    if (to >= 0) return to;
    const hash = hashBytes(hot.view, start, end);
    if (to === TOO_MANY_IDS) return this.encodeLong(hash, start, end, from, key !== SPARE);
    to = this.encodeAnew(hash, start, end, from, key !== SPARE);
    if (!this.shortWords.store(key, from, to)) this.longWords.store(hash, start, end, from, to);
    return to;
  }

  private encodeLong(hash: number, start: number, end: number, from: number, mayDivide: boolean): number {
    let to = this.longWords.copy(hash, start, end, from);
    if (to >= 0) return to;
    to = this.encodeAnew(hash, start, end, from, mayDivide);
    this.longWords.store(hash, start, end, from, to);
    return to;
  }

  private encodeAnew(hash: number, start: number, end: number, from: number, mayDivide: boolean) {
    const id = hot.vocabulary.find(hot.view, start, end, hash);
    hot.ids[from] = id;
    if (id >= 0) return from + 1;
    const to = mayDivide && endsInAscii(end) ? this.encodeInParts(start, end, from) : -1;
    return to >= 0 ? to : this.merger.encode(start, end, from);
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
