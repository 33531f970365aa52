import { LongWordCache } from './long-word-cache';
import { ShortWordCache } from './short-word-cache';
import type { BpeTables } from './tables';
import { hashBytes, TokenIndex } from './token-index';
import type { Bytes } from './utf8';
import { WordMerger } from './word-merger';

/** Turns words into ids by the cheapest means that knows each: a cache, the vocabulary, or merging. */
export class WordEncoder {
  private readonly shortWords = new ShortWordCache();
  private readonly longWords = new LongWordCache();
  private readonly vocabulary: TokenIndex;
  private readonly merger: WordMerger;

  constructor(tables: BpeTables) {
    this.vocabulary = new TokenIndex(tables.vocabulary, tables.words);
    this.merger = new WordMerger(tables, this.vocabulary);
  }

  /** Appends the ids of the words between `cuts[0]` and `cuts[words]`, and returns the new count. */
  encode(text: Bytes, cuts: Int32Array, words: number, ids: Int32Array, count: number) {
    const { shortWords } = this;
    for (let word = 0; word < words; word++) {
      word = shortWords.copyKnown(text.view, cuts, word, words, ids, count);
      count = shortWords.count;
      if (word < words) count = this.encodeOne(text, cuts[word], cuts[word + 1], ids, count);
    }
    return count;
  }

  private encodeOne(text: Bytes, start: number, end: number, ids: Int32Array, from: number) {
    const { view } = text;
    const hash = hashBytes(view, start, end);
    let to = this.longWords.copy(hash, view, start, end, ids, from);
    const isNew = to < 0;
    const id = isNew ? this.vocabulary.find(view, start, end, hash) : -1;
    if (id >= 0) {
      ids[from] = id;
      to = from + 1;
    } else if (isNew) to = this.merger.encode(text, start, end, ids, from);

    // A merged word goes into both caches, so that two that fight over a slot are not merged again and again.
    const isShort = this.shortWords.store(view, start, end, ids, from, to);
    if (isNew && !(isShort && id >= 0)) this.longWords.store(hash, view, start, end, ids, from, to);
    return to;
  }
}
