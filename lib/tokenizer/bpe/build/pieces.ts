import type { VocabularyLists } from '../../spec';
import { requires } from '../../unsupported';
import { ABSENT } from '../tables/pair-table';
import { TokenIndex } from '../tables/token-index';
import { READ_AHEAD, viewOf } from '../utf8';

/** The entries of the BPE model as the file spells them, by id and by spelling. Needed only while loading. */
export class Pieces {
  readonly count: number;
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
  readonly index: TokenIndex;

  constructor({ pieces: entries, ids }: VocabularyLists) {
    this.count = ids.length;
    requires(this.count < ABSENT, 'a smaller vocabulary');
    const entryOf = new Int32Array(this.count).fill(-1);
    for (let entry = 0; entry < this.count; entry++) {
      requires(entryOf[ids[entry]] === -1, 'ids without holes or twins');
      entryOf[ids[entry]] = entry;
    }

    const bytes = new Uint8Array(entries.offsets[this.count] + READ_AHEAD);
    const offsets = new Int32Array(this.count + 1);
    for (let id = 0, end = 0; id < this.count; id++) {
      for (let at = entries.offsets[entryOf[id]]; at < entries.offsets[entryOf[id] + 1]; at++)
        bytes[end++] = entries.bytes[at];
      offsets[id + 1] = end;
    }
    this.bytes = bytes;
    this.offsets = offsets;
    this.index = TokenIndex.empty(this);
    for (let id = 0; id < this.count; id++)
      requires(offsets[id] < offsets[id + 1] && this.index.add(id), 'distinct entries');
  }

  /** The id, or -1. */
  idOf(piece: string) {
    const { bytes, view } = viewOf(Buffer.from(piece + ' '.repeat(READ_AHEAD)));
    return this.index.find(view, 0, bytes.length - READ_AHEAD);
  }
}
