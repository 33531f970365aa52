import { isUtf8 } from 'node:buffer';
import { asDataView } from '../../shared-array';
import type { BpeTables } from '../tables';
import { RAW_BYTE, SPECIAL } from '../tables/vocabulary';
import { pin, pinned } from './pinned';
import { KEPT_LENGTH, reusedBytes } from './workspace';

const hot = pinned;
const outputBuffer = reusedBytes();
const REPLACEMENT = '\ufffd';

export class Decoder {
  private readonly tokenBytes: DataView;
  /** The end of the text after `copy`. */
  private end = 0;

  constructor(private readonly tables: BpeTables) {
    this.tokenBytes = asDataView(tables.vocabulary.bytes);
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, size: number) {
    pin('tables', this.tables);
    pin('tokenBytes', this.tokenBytes);
    // Two more bytes for each token, as a raw byte can become a replacement character.
    const { bytes, view } = outputBuffer(size + 2 * ids.length);
    pin('decoded', view);
    const skipped = skipSpecialTokens ? SPECIAL : 0;
    this.end = 0;
    for (let index = 0; index < ids.length; ) {
      index = this.copy(ids, index, skipped, 0);
      const runStart = this.end;
      index = this.copy(ids, index, skipped, RAW_BYTE);
      // Byte fallback replaces every byte of a run that is not UTF-8 as a whole.
      if (!isUtf8(bytes.subarray(runStart, this.end)))
        this.end = runStart + bytes.write(REPLACEMENT.repeat(this.end - runStart), runStart);
    }
    let start = 0;
    while (start < Math.min(this.end, this.tables.pipeline.strippedSpaces) && bytes[start] === 0x20) start++;
    pin('decoded', outputBuffer(0).view);
    const text = bytes.subarray(start, this.end);
    // The usual buffer will take the next text.
    return size > KEPT_LENGTH ? text : Buffer.from(text);
  }

  /** Appends a run of raw bytes or of other tokens, and returns the index after it. Pinned arrays save a third. */
  private copy(ids: ArrayLike<number>, index: number, skipped: number, kind: number) {
    const { offsets, flags } = hot.tables.vocabulary;
    const { decoded: text, tokenBytes: tokens } = hot;
    const rawByte = RAW_BYTE | 0;
    const known = flags.length | 0;
    skipped |= 0;
    kind |= 0;
    let end = this.end | 0;
    for (index |= 0; index < ids.length; index = (index + 1) | 0) {
      const id = ids[index];
      if (id >= known || flags[id] & skipped) continue;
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
