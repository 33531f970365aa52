import { type Bytes, READ_AHEAD, viewOf } from '../utf8';
import { pin } from './pinned';

/** Larger buffers are dropped after use, so that one huge text does not hold its memory for good. */
export const KEPT_LENGTH = 1 << 19;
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
const newBytes = (length: number) => viewOf(Buffer.allocUnsafeSlow(TEXT_START + length + READ_AHEAD));
export const reusedBytes = () => reused(newBytes);
export const spareIntegers = reusedIntegers();

/** Returns a function that writes a text in UTF-8, over the one that it wrote before. */
export function textWriter() {
  const buffer = reusedBytes();
  return (text: string | Uint8Array): Text => {
    if (typeof text !== 'string') {
      const { bytes, view } = buffer(text.length);
      bytes.set(text, TEXT_START);
      return { bytes, view, end: TEXT_START + text.length };
    }
    // Measuring costs a pass over the text, which is only worth it to save much memory.
    const { bytes, view } = buffer(text.length * 3 > KEPT_LENGTH ? Buffer.byteLength(text) : text.length * 3);
    return { bytes, view, end: TEXT_START + bytes.write(text, TEXT_START) };
  };
}

const windowBuffer = reusedBytes();
const cutsBuffer = reusedIntegers();
const idsBuffer = reused((length) => {
  const ids = new Int32Array(length);
  return { ids, idView: new DataView(ids.buffer) };
});

/** Pins room for this many bytes of text, their cuts and their ids, and gives the first. Only larger room than usual loses the ids. */
export function pinWindow(length: number) {
  const { bytes, view } = windowBuffer(length);
  pin('view', view);
  pin('cuts', cutsBuffer(length + READ_AHEAD));
  const { ids, idView } = idsBuffer(length + READ_AHEAD);
  pin('ids', ids);
  pin('idView', idView);
  return bytes;
}
