import { isUtf8 } from 'node:buffer';
import type { BpeTables } from './tables';
import { READ_AHEAD, viewOf } from './utf8';
import { RAW_BYTE, SPECIAL, type Vocabulary } from './vocabulary';

const REPLACEMENT = '\ufffd';

export class Decoder {
  private readonly vocabulary: Vocabulary;
  private readonly tokens: DataView;
  private readonly strippedSpaces: number;
  /** The end of the text after `copy`. */
  private end = 0;

  constructor({ vocabulary, pipeline }: BpeTables) {
    this.vocabulary = vocabulary;
    this.tokens = viewOf(vocabulary.bytes).view;
    this.strippedSpaces = pipeline.strippedSpaces;
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, size: number) {
    // Two more bytes for each token, as a raw byte can become a replacement character.
    const { bytes, view } = viewOf(Buffer.allocUnsafe(size + 2 * ids.length + READ_AHEAD));
    const skipped = skipSpecialTokens ? SPECIAL : 0;
    this.end = 0;
    for (let index = 0; index < ids.length; ) {
      index = this.copy(ids, index, skipped, 0, view);
      const runStart = this.end;
      index = this.copy(ids, index, skipped, RAW_BYTE, view);
      // Byte fallback replaces every byte of a run that is not UTF-8 as a whole.
      if (!isUtf8(bytes.subarray(runStart, this.end)))
        this.end = runStart + bytes.write(REPLACEMENT.repeat(this.end - runStart), runStart);
    }
    let start = 0;
    while (start < Math.min(this.end, this.strippedSpaces) && bytes[start] === 0x20) start++;
    return bytes.subarray(start, this.end);
  }

  /** Appends a run of raw bytes or of other tokens, and returns the index after it. */
  private copy(ids: ArrayLike<number>, index: number, skipped: number, kind: number, text: DataView) {
    const { offsets, flags } = this.vocabulary;
    const { tokens } = this;
    const rawByte = RAW_BYTE;
    let { end } = this;
    for (; index < ids.length; index++) {
      const id = ids[index];
      if (id >= flags.length || flags[id] & skipped) continue;
      if ((flags[id] & rawByte) !== kind) break;
      const from = offsets[id];
      const length = (offsets[id + 1] - from) | 0;
      // Twelve bytes cover most tokens whatever their length, which spares a mispredicted branch for each.
      text.setInt32(end, tokens.getInt32(from, true), true);
      text.setInt32(end + 4, tokens.getInt32(from + 4, true), true);
      text.setInt32(end + 8, tokens.getInt32(from + 8, true), true);
      for (let at = 12; at < length; at += 4) text.setInt32(end + at, tokens.getInt32(from + at, true), true);
      end = (end + length) | 0;
    }
    this.end = end;
    return index;
  }
}
