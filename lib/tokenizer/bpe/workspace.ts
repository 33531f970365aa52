import { type Bytes, READ_AHEAD, viewOf } from './utf8';

/** Larger buffers are dropped after use, so that one huge text does not hold its memory for good. */
const KEPT_BYTES = 1 << 20;
/** Room for a space before the text. */
export const TEXT_START = 1;

/** A text in UTF-8, from TEXT_START to `end`. */
export interface Text extends Bytes {
  readonly end: number;
}

/** Lends arrays of at least a given length, reusing one. Encoding is synchronous, so one set serves a whole thread. */
function reused<T>(create: (length: number) => T) {
  let kept = create(0);
  let keptLength = 0;
  return (length: number) => {
    if (length > KEPT_BYTES) return create(length);
    if (length > keptLength) {
      keptLength = Math.min(KEPT_BYTES, Math.max(length * 2, 1 << 16));
      kept = create(keptLength);
    }
    return kept;
  };
}

export const reusedIntegers = () => reused((length) => new Int32Array(length));

export function reusedText() {
  const bufferFor = reused((length) => viewOf(Buffer.allocUnsafeSlow(TEXT_START + length + READ_AHEAD)));
  return (text: string): Text => {
    // Measuring costs a pass over the text, which is only worth it to save much memory.
    const { bytes, view } = bufferFor(text.length * 3 > KEPT_BYTES ? Buffer.byteLength(text) : text.length * 3);
    return { bytes, view, end: TEXT_START + bytes.write(text, TEXT_START) };
  };
}
