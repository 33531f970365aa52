import { isUtf8 } from 'node:buffer';
import { asDataView } from '../../shared-array';
import type { BpeTables } from '../tables';
import { RAW_BYTE, SPECIAL } from '../tables/vocabulary';
import { pin, pinned } from './pinned';
import { KEPT_LENGTH, reusedBytes } from './workspace';

const hot = pinned;
const outputBuffer = reusedBytes();
const REPLACEMENT = '\ufffd';
const USUAL_BYTES = 12;

const copyFour = (from: number, to: number) => hot.decoded.setInt32(to, hot.tokenBytes.getInt32(from, true), true);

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
    for (let index = 0; index < ids.length;) {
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

  /** Appends a run of raw bytes or of other tokens, and returns the index after it. */
  private copy(ids: ArrayLike<number>, index: number, skipped: number, kind: number) {
    const { offsets, flags } = hot.tables.vocabulary;
    for (; index < ids.length; index++) {
      if (kind !== RAW_BYTE) index = this.copyUsual(ids, index, RAW_BYTE | skipped);
      if (index === ids.length) break;
      const id = ids[index];
      if (id >= flags.length || flags[id] & skipped) continue;
      if ((flags[id] & RAW_BYTE) !== kind) break;
      const length = offsets[id + 1] - offsets[id];
      for (let at = 0; at < length; at += 4) copyFour(offsets[id] + at, this.end + at);
      this.end += length;
    }
    return index;
  }

  /**
   * Appends tokens up to the first that is long, unknown or has one of these flags. Copying as much for each spares a
   * mispredicted branch, and V8 hoists its checks of the arrays only from a loop that holds no other.
   */
  private copyUsual(ids: ArrayLike<number>, index: number, unusual: number) {
    const { offsets, flags } = hot.tables.vocabulary;
    let end = this.end | 0;
    unusual |= 0;
    for (index |= 0; index < ids.length; index = (index + 1) | 0) {
      const id = ids[index];
      if (id >= flags.length || flags[id] & unusual) break;
      const from = offsets[id];
      const length = (offsets[(id + 1) | 0] - from) | 0;
      if (length > USUAL_BYTES) break;
      copyFour(from, end);
      copyFour((from + 4) | 0, (end + 4) | 0);
      copyFour((from + 8) | 0, (end + 8) | 0);
      end = (end + length) | 0;
    }
    this.end = end;
    return index;
  }
}
