import type { BpeTables } from '../tables';
import { LACKING, lacksBytes } from '../tables/alphabet';
import { mayJoin } from '../tables/junctions';
import * as pairTable from '../tables/pair-table';
import { characterSize, codePointOf } from '../utf8';
import { Merger } from './merger';
import { pinned } from './pinned';

const { ABSENT } = pairTable;
const hot = pinned;

/** Encodes a word that no table or cache knows. */
export class WordMerger {
  readonly ranks: pairTable.PairTable;
  private readonly merger: Merger;
  private readonly dropsBytes: boolean;

  constructor(tables: BpeTables) {
    this.merger = new Merger(tables.merges);
    this.ranks = this.merger.ranks;
    this.dropsBytes = lacksBytes(tables.byteIds);
  }

  /** Appends the word's ids to `ids[0, count)` and returns the new count. */
  encode(start: number, end: number, count: number) {
    const isPlain = this.dropsBytes || (hot.tables.pipeline.byteLevel && isAscii(start, end));
    return isPlain ? this.encodeBytes(start, end, count) : this.encodeCharacters(start, end, count);
  }

  /**
   * Gives the ids that merging the word's bytes would, with two shortcuts.
   *
   * A character starts as its own token, not as bytes, if the merges that make it all rank before its rivals. A rival
   * is the first merge that could take a mere part of the character together with a neighbour's bytes.
   *
   * The word is merged in parts, cut between two characters that no merge joins whole. That needs both to be safe
   * from their rival at the seam: a character that is left as bytes and has such a rival holds on to its neighbour.
   */
  private encodeCharacters(start: number, end: number, count: number) {
    const { view, ids } = hot;
    const { merger } = this;
    const { byteIds, characters, junctions } = hot.tables;
    const { joined, splitsBefore, splitsAfter } = junctions;
    let partStart = count;
    let previous = 0;
    let rivalBefore = ABSENT;
    let isHeld = false;
    for (let at = start; at < end;) {
      const four = view.getInt32(at, true);
      const codePoint = codePointOf(four);
      const next = (at + characterSize(four)) | 0;
      // The last byte of this character and the first of the next.
      const seam = view.getUint16(next - 1);
      const rivalAfter = next < end ? splitsBefore[seam] : ABSENT;

      let id = -1;
      if (codePoint > 0xffff) id = hot.tables.pipeline.byteLevel ? -1 : hot.unmerged.find(view, at, next);
      else if (characters[2 * codePoint + 1] < Math.min(rivalBefore, rivalAfter)) id = characters[2 * codePoint];

      // Chinese falls into parts of one to three characters here, which need few merges or none.
      if (!isHeld && (id >= 0 || rivalBefore === ABSENT) && !mayJoin(joined, previous, codePoint)) {
        count = merger.merge(ids, partStart, count);
        partStart = count;
      }
      if (id >= 0) ids[count++] = id;
      else for (; at < next; at++) ids[count++] = byteIds[view.getUint8(at)];

      isHeld = id < 0 && rivalAfter !== ABSENT;
      rivalBefore = splitsAfter[seam];
      previous = codePoint;
      at = next;
    }
    return merger.merge(ids, partStart, count);
  }

  /** ASCII gains nothing from shortcuts, and with bytes dropped none holds: neighbours are not those of the text. */
  private encodeBytes(start: number, end: number, count: number) {
    const { view, ids } = hot;
    let written = count;
    for (let at = start; at < end; at++) {
      ids[written] = hot.tables.byteIds[view.getUint8(at)];
      if (ids[written] !== LACKING) written++;
    }
    return this.merger.merge(ids, count, written);
  }
}

function isAscii(start: number, end: number) {
  for (let at = start; at < end; at++) if (hot.view.getInt8(at) < 0) return false;
  return true;
}
