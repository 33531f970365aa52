import { asDataView } from '../../shared-array';
import type { BpeTables } from '../tables';
import { highestRank } from '../tables/lineage';
import { ABSENT } from '../tables/pair-table';
import { hashBytes, TokenIndex } from '../tables/token-index';
import { MERGEABLE } from '../tables/vocabulary';
import { IdentifierEncoder } from './identifier-encoder';
import { LongWordCache } from './long-word-cache';
import { pin, pinned } from './pinned';
import { ShortWordCache, TOO_MANY_IDS } from './short-word-cache';
import { BATCH, LONGEST_SHORT_WORD, longKeys, readKeys, readSpareKey, SPARE } from './word-keys';
import { WordMerger } from './word-merger';

const hot = pinned;
const longHashes = new Int32Array(BATCH);

/** Turns words of the pinned text into pinned ids, by the cheapest means that knows each. */
export class WordEncoder {
  private readonly shortWords = new ShortWordCache();
  private readonly longWords = new LongWordCache();
  private readonly identifiers = new IdentifierEncoder(this);
  private readonly unmerged: TokenIndex;
  private readonly merger: WordMerger;

  constructor(private readonly tables: BpeTables) {
    this.unmerged = new TokenIndex(tables.vocabulary, tables.unmerged);
    this.merger = new WordMerger(tables);
  }

  pinTables() {
    pin('tables', this.tables);
    pin('unmerged', this.unmerged);
    this.shortWords.open();
    pin('ranks', this.merger.ranks);
  }

  /** Appends the ids of the words between `cuts[0]` and `cuts[words]`, and returns the new count. */
  encode(words: number, count: number) {
    for (let first = 0; first < words; first += BATCH)
      count = this.encodeBatch(first, Math.min(BATCH, words - first), count);
    return count;
  }

  /** Fetches what the caches hold for all of the words before it needs any of it. */
  private encodeBatch(first: number, size: number, count: number) {
    const { shortWords } = this;
    const { view, cuts } = hot;
    const longCount = readKeys(first, size);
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

  /** Caches the tokens from `first` up to `last` that their own bytes merge to. */
  learnTokens(first: number, last: number) {
    const { shortWords } = this;
    const { lineage, vocabulary } = this.tables;
    const { bytes, offsets, flags } = vocabulary;
    const view = asDataView(bytes);
    for (let id = first; id < last; id++) {
      const length = offsets[id + 1] - offsets[id];
      if (length === 0 || length > LONGEST_SHORT_WORD) continue;
      if (!(flags[id] & MERGEABLE) || highestRank(lineage, id) === ABSENT) continue;
      readSpareKey(view, offsets[id], length);
      hot.ids[0] = id;
      shortWords.offer(SPARE, 0, 1);
    }
  }

  /** A word that is in no batch, and is not divided further. */
  encodePart(start: number, end: number, from: number): number {
    if (end - start > LONGEST_SHORT_WORD)
      return this.encodeLong(hashBytes(hot.view, start, end), start, end, from, false);
    readSpareKey(hot.view, start, end - start);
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
    // Other tokens are merged like any word. Asking an index of all of them cost a twelfth of unseen text.
    const id = hot.unmerged.find(hot.view, start, end, hash);
    hot.ids[from] = id;
    if (id >= 0) return from + 1;
    const to = mayDivide ? this.identifiers.encode(start, end, from) : -1;
    return to >= 0 ? to : this.merger.encode(start, end, from);
  }
}
