import { transcode } from 'node:buffer';
import type { TextSegment } from './tokenizer';

/** `transcode` is ten times as fast as `toString` for a long text that is not ASCII. */
export const decodeUtf8 = (utf8: Uint8Array) => transcode(utf8, 'utf8', 'utf16le').toString('utf16le');

/** A segment that came as valid UTF-8, which is what the encoder reads. It becomes a string only if something asks. */
export class Utf8Text implements TextSegment {
  declare readonly text: string;
  readonly parsesSpecial = true;
  private decoded?: string;

  private static readonly TEXT = {
    enumerable: true,
    get(this: Utf8Text) {
      this.decoded ??= decodeUtf8(this.lend());
      return this.decoded;
    },
  };

  /** What `lend` gives is to be read at once. */
  constructor(
    readonly byteLength: number,
    readonly lend: () => Uint8Array,
  ) {
    // An own property, so that a copy made with `...` is an ordinary segment.
    Object.defineProperty(this, 'text', Utf8Text.TEXT);
  }
}

/** In characters or in bytes, whichever it has. */
export const lengthOf = (segment: TextSegment) =>
  segment instanceof Utf8Text ? segment.byteLength : segment.text.length;
