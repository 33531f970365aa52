import { characterSize, codePointOf } from './utf8';

/** GPT-2's alphabet: printable Latin-1 stands for itself, and the other bytes follow U+0100 in order. */
const BYTE_OF = new Int16Array(0x200).fill(-1);
for (let byte = 0, spare = 0x100; byte < 256; byte++) {
  const isPrintable = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
  BYTE_OF[isPrintable ? byte : spare++] = byte;
}

const CHARACTER_OF = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(BYTE_OF.indexOf(byte)));

/** The byte-level entry for these bytes. */
export const spellBytes = (bytes: Uint8Array) => bytes.reduce((piece, byte) => piece + CHARACTER_OF[byte], '');

/** The size in UTF-8 of the character that stands for a byte. */
export const spelledSize = (byte: number) => (byte > 0x20 && byte < 0x7f ? 1 : 2);

/** Writes the bytes that a byte-level entry stands for and returns their end, or -1 if it leaves the alphabet. */
export function unspellBytes(pieces: DataView, start: number, end: number, bytes: Uint8Array, written: number) {
  for (let at = start; at < end; at += characterSize(pieces.getUint8(at))) {
    const byte = BYTE_OF[codePointOf(pieces.getInt32(at, true))] ?? -1;
    if (byte < 0) return -1;
    bytes[written++] = byte;
  }
  return written;
}

/** Copies text with a space for each U+2581, and returns the copy's end. It may overwrite its source. */
export function unspellSpaces(source: Uint8Array, start: number, end: number, bytes: Uint8Array, written: number) {
  for (let at = start; at < end; at++) {
    const isMetaSpace = source[at] === 0xe2 && source[at + 1] === 0x96 && source[at + 2] === 0x81;
    bytes[written++] = isMetaSpace ? 0x20 : source[at];
    if (isMetaSpace) at += 2;
  }
  return written;
}

/** The byte of a fallback token such as `<0xE9>`, or -1. */
export function rawByteOf(pieces: Buffer, start: number, end: number) {
  if (end - start !== 6 || pieces[start] !== 0x3c) return -1;
  const digits = /^<0x([+\da-fA-F][\da-fA-F])>$/.exec(pieces.toString('latin1', start, end));
  return digits ? Number.parseInt(digits[1], 16) : -1;
}
