import { isUtf8 } from 'node:buffer';
import type { BpeTables } from './tables';
import { viewOf } from './utf8';
import * as vocabulary from './vocabulary';
import { reusedBytes } from './workspace';

const { RAW_BYTE, SPECIAL } = vocabulary;
const REPLACEMENT = '\ufffd';
const outputFor = reusedBytes();

export class Decoder {
  private readonly tokens: DataView;
  private readonly offsets: Int32Array;
  private readonly flags: Uint8Array;
  private readonly strippedSpaces: number;

  constructor({ vocabulary: { bytes, offsets, flags }, pipeline }: BpeTables) {
    this.tokens = viewOf(bytes).view;
    this.offsets = offsets;
    this.flags = flags;
    this.strippedSpaces = pipeline.strippedSpaces;
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean) {
    const { tokens, offsets, flags } = this;
    const { bytes, view } = outputFor(this.roomFor(ids));
    const skipped = skipSpecialTokens ? SPECIAL : 0;
    let end = 0;
    let runStart = 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (id >= flags.length || flags[id] & skipped) continue;
      const isRawByte = (flags[id] & RAW_BYTE) !== 0;
      if (!isRawByte && runStart < end) end = endByteRun(bytes, runStart, end);
      const from = offsets[id];
      const length = offsets[id + 1] - from;
      // Eight bytes cover most tokens whatever their length, which spares a mispredicted branch for each.
      view.setInt32(end, tokens.getInt32(from, true), true);
      view.setInt32(end + 4, tokens.getInt32(from + 4, true), true);
      for (let at = 8; at < length; at += 4) view.setInt32(end + at, tokens.getInt32(from + at, true), true);
      end += length;
      if (!isRawByte) runStart = end;
    }
    if (runStart < end) end = endByteRun(bytes, runStart, end);

    let start = 0;
    while (start < Math.min(end, this.strippedSpaces) && bytes[start] === 0x20) start++;
    return bytes.toString('utf8', start, end);
  }

  /** Two more bytes for each token, as a raw byte can become a replacement character. */
  private roomFor(ids: ArrayLike<number>) {
    const { offsets } = this;
    let room = 2 * ids.length;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (id < offsets.length - 1) room += offsets[id + 1] - offsets[id];
    }
    return room;
  }
}

/** Byte fallback replaces every byte of a run that is not UTF-8 as a whole. Returns the run's new end. */
function endByteRun(bytes: Buffer, start: number, end: number) {
  return isUtf8(bytes.subarray(start, end)) ? end : start + bytes.write(REPLACEMENT.repeat(end - start), start);
}
