import { type Bytes, READ_AHEAD, viewOf } from '../utf8';
import { pin } from './pinned';

/** Larger buffers are dropped after use, so that one huge text does not hold its memory for good. */
const KEPT_LENGTH = 1 << 19;
/** Room for a space before the text. */
export const TEXT_START = 1;

/** A text in UTF-8, from TEXT_START to `end`. */
export interface Text extends Bytes {
  readonly end: number;
}

/** Lends arrays of at least a given length, reusing one. The engine is synchronous, so one set serves a whole thread. */
function reused<T>(create: (length: number) => T) {
  let kept: T | undefined;
  return (length: number) => {
    if (length > KEPT_LENGTH) return create(length);
    kept ??= create(KEPT_LENGTH);
    return kept;
  };
}

export const reusedIntegers = () => reused((length) => new Int32Array(length));
const textBuffer = reused((length) => viewOf(Buffer.allocUnsafeSlow(TEXT_START + length + READ_AHEAD)));
const cutsBuffer = reusedIntegers();
const idsBuffer = reusedIntegers();
export const spareIntegers = reusedIntegers();

/** Pins room for a text of this many bytes. */
export function pinBytes(length: number) {
  const buffer = textBuffer(length);
  pin('view', buffer.view);
  return buffer;
}

/** Pins a text, and room for its cuts. */
export function pinText(text: string): Text {
  // Measuring costs a pass over the text, which is only worth it to save much memory.
  const { bytes, view } = pinBytes(text.length * 3 > KEPT_LENGTH ? Buffer.byteLength(text) : text.length * 3);
  const end = TEXT_START + bytes.write(text, TEXT_START);
  pin('cuts', cutsBuffer(end + READ_AHEAD));
  return { bytes, view, end };
}

export const pinIds = (length: number) => pin('ids', idsBuffer(length));

export function unpinOversized() {
  pinBytes(0);
  pin('cuts', cutsBuffer(0));
  pinIds(0);
}
