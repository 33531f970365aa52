import type { Offsets } from '../../tokenizer';
import { alignNfc, toNfc } from '../nfc';
import { spelledSize } from '../spelling';
import type { BpeTables } from '../tables';
import { LACKING, lacksBytes } from '../tables/alphabet';
import { META_SPACE } from '../tables/pipeline';
import { pinned } from './pinned';
import { trimOffsets } from './trim-offsets';

/**
 * Follows one run of the encoder, which tells it of each step, and works out offsets as the Rust library does: every byte
 * of the normalized text is aligned with one character of the original, and a token reaches from its first to its last.
 */
export class OffsetTracer {
  private readonly offsets: number[] = [];
  /** What added tokens matched, with any white space that they took, by their index. */
  private readonly matches = new Map<number, string>();
  private readonly dropsBytes: boolean;
  /** Characters of the original before the stretch at work, and up to its end. */
  private first = 0;
  private position = 0;
  /** For each byte of the normalized stretch, its character; `first - 1` if it has none. */
  private origins = new Int32Array(0);
  /** Where that stretch begins in the buffer. */
  private base = 0;

  constructor(
    private readonly tables: BpeTables,
    readonly pieceOf: (id: number) => string,
  ) {
    this.dropsBytes = lacksBytes(tables.byteIds);
  }

  /** A token that stands for this much of the original. */
  rawToken(text: string) {
    const start = this.position;
    this.position += [...text].length;
    this.addedToken(text, start, this.position);
  }

  /** Text between raw tokens, whose normalized bytes will begin at `base`. */
  stretch(text: string, base: number) {
    const { nfc, byteLevel } = this.tables.pipeline;
    const normalized = nfc ? toNfc(text) : text;
    // Marks can shift the alignment even where the text stays the same.
    const aligned = normalized !== text || (nfc && /\p{M}/u.test(text)) ? alignNfc(text, normalized) : undefined;
    if (this.origins.length < 3 * normalized.length) this.origins = new Int32Array(3 * normalized.length);
    const { origins, position: first } = this;
    const narrow = byteLevel ? -1 : META_SPACE.charCodeAt(0);
    let index = 0;
    for (let at = 0, byte = 0; at < normalized.length; at++, index++) {
      const code = normalized.codePointAt(at) as number;
      const size = code < 0x80 || code === narrow ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
      for (const end = byte + size; byte < end; byte++) origins[byte] = first + (aligned ? aligned[index] : index);
      if (size === 4) at++;
    }
    this.base = base;
    this.first = first;
    this.position += aligned ? [...text].length : index;
  }

  /** An added token that was found in the normalized stretch. */
  normalizedToken(bytes: Buffer, start: number, end: number) {
    this.addedToken(
      bytes.toString('utf8', start, end),
      this.startOf(start, this.base),
      this.originOf(end - 1, this.base) + 1,
    );
  }

  /** The pinned ids in `[from, to)`, for the window that begins at `shift`. A space before `textStart` aligns with it. */
  words(textStart: number, shift: number, from: number, to: number) {
    const { ids } = pinned;
    const { offsets } = this.tables.vocabulary;
    const floor = Math.max(textStart, this.base);
    if (this.dropsBytes) return this.wordsWithGaps(floor, shift, from, to);
    for (let index = from, at = shift; index < to; index++) {
      const start = at;
      at += offsets[ids[index] + 1] - offsets[ids[index]];
      this.offsets.push(this.startOf(start, floor), this.originOf(at - 1, floor) + 1);
    }
  }

  finish(ids: Uint32Array, prefixLength: number): Offsets {
    const offsets = new Uint32Array(2 * ids.length);
    const own = offsets.subarray(2 * prefixLength, 2 * prefixLength + this.offsets.length);
    own.set(this.offsets);
    const spelling = (index: number) => this.matches.get(index) ?? this.pieceOf(ids[prefixLength + index]);
    for (const { keepsFirstSpace } of this.tables.pipeline.trims) trimOffsets(own, spelling, keepsFirstSpace);
    return offsets;
  }

  /** The Rust library lays a word's tokens end to end over its spelling, as if no byte had been dropped from it. */
  private wordsWithGaps(floor: number, shift: number, from: number, to: number) {
    const { ids, cuts, view } = pinned;
    const { vocabulary, byteIds } = this.tables;
    for (let word = 0, index = from; index < to; word++) {
      /** For each byte of the word's spelling, the byte of the text. */
      const spelled: number[] = [];
      let kept = 0;
      for (let at = cuts[word]; at < cuts[word + 1]; at++) {
        const size = spelledSize(view.getUint8(at));
        for (let count = 0; count < size; count++) spelled.push(shift + at);
        if (byteIds[view.getUint8(at)] !== LACKING) kept += size;
      }
      for (let at = 0; at < kept; index++) {
        const start = at;
        at += vocabulary.pieceOffsets[ids[index] + 1] - vocabulary.pieceOffsets[ids[index]];
        this.offsets.push(this.startOf(spelled[start], floor), this.originOf(spelled[at - 1], floor) + 1);
      }
    }
  }

  private addedToken(text: string, start: number, end: number) {
    if (this.tables.pipeline.trims.length > 0) this.matches.set(this.offsets.length / 2, text);
    this.offsets.push(start, end);
  }

  private originOf(at: number, floor: number) {
    return this.origins[Math.max(at, floor) - this.base];
  }

  private startOf(at: number, floor: number) {
    return Math.max(this.first, this.originOf(at, floor));
  }
}
