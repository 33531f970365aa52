import { LACKING, lacksBytes } from './alphabet';
import { type Junctions, mayJoin } from './junctions';
import { Merger } from './merger';
import * as pairTable from './pair-table';
import type { BpeTables } from './tables';
import type { TokenIndex } from './token-index';
import { type Bytes, characterSize, codePointOf } from './utf8';

const { ABSENT } = pairTable;

/** Encodes a word that no table or cache knows. */
export class WordMerger {
  private readonly merger: Merger;
  private readonly byteIds: Int32Array;
  private readonly characters: Int32Array;
  private readonly junctions: Junctions;
  private readonly byteLevel: boolean;
  private readonly dropsBytes: boolean;

  constructor(
    tables: BpeTables,
    private readonly words: TokenIndex,
  ) {
    this.merger = new Merger(tables.merges);
    this.byteIds = tables.byteIds;
    this.characters = tables.characters;
    this.junctions = tables.junctions;
    this.byteLevel = tables.pipeline.byteLevel;
    this.dropsBytes = lacksBytes(tables.byteIds);
  }

  /** Appends the word's ids to `ids[0, count)` and returns the new count. */
  encode({ bytes, view }: Bytes, start: number, end: number, ids: Int32Array, count: number) {
    if (this.dropsBytes) return this.encodeBytes(bytes, start, end, ids, count);
    const { byteIds, characters, merger } = this;
    const { joined, splitsBefore, splitsAfter } = this.junctions;
    let partStart = count;
    let previous = 0;
    let rivalBefore = ABSENT;
    let isHeld = false;
    for (let at = start; at < end; ) {
      const four = view.getInt32(at, true);
      const codePoint = codePointOf(four);
      const next = (at + characterSize(four)) | 0;
      const seam = view.getUint16(next - 1);
      const rivalAfter = next < end ? splitsBefore[seam] : ABSENT;

      let id = -1;
      if (codePoint > 0xffff) id = this.byteLevel ? -1 : this.words.find(view, at, next);
      else if (characters[2 * codePoint + 1] < Math.min(rivalBefore, rivalAfter)) id = characters[2 * codePoint];

      // Chinese falls into parts of one to three characters here, which need few merges or none.
      if (!isHeld && (id >= 0 || rivalBefore === ABSENT) && !mayJoin(joined, previous, codePoint)) {
        count = merger.merge(ids, partStart, count);
        partStart = count;
      }
      if (id >= 0) ids[count++] = id;
      else for (; at < next; at++) ids[count++] = byteIds[bytes[at]];

      isHeld = id < 0 && rivalAfter !== ABSENT;
      rivalBefore = splitsAfter[seam];
      previous = codePoint;
      at = next;
    }
    return merger.merge(ids, partStart, count);
  }

  /** With bytes dropped, neighbours are no longer those of the text, so no shortcut holds. */
  private encodeBytes(bytes: Uint8Array, start: number, end: number, ids: Int32Array, count: number) {
    let written = count;
    for (let at = start; at < end; at++)
      if (this.byteIds[bytes[at]] !== LACKING) ids[written++] = this.byteIds[bytes[at]];
    return this.merger.merge(ids, count, written);
  }
}
