import { META_SPACE } from './pipeline';

/** How a family of models spells bytes in its vocabulary. */
export interface Spelling {
  /** By UTF-16 unit: the byte that it stands for, AS_UTF8 or FOREIGN. */
  units: Int16Array;
  /** The byte of a fallback token. */
  rawByte(piece: string): number | undefined;
  /** What a piece with a foreign unit decodes to. */
  asText(piece: string): string;
}

const AS_UTF8 = -1;
/** No text is ever spelled with this unit. */
const FOREIGN = -2;

/** GPT-2's alphabet: printable Latin-1 stands for itself, and the other bytes follow U+0100 in order. */
export function byteLevelSpelling(): Spelling {
  const units = new Int16Array(0x10000).fill(FOREIGN);
  for (let byte = 0, spare = 0x100; byte < 256; byte++) {
    const isPrintable = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
    units[isPrintable ? byte : spare++] = byte;
  }
  return { units, rawByte: () => undefined, asText: (piece) => piece };
}

export function sentencePieceSpelling(): Spelling {
  const units = new Int16Array(0x10000).map((_, unit) => (unit < 0x80 ? unit : AS_UTF8));
  units[0x20] = FOREIGN;
  units[META_SPACE.charCodeAt(0)] = 0x20;
  return {
    units,
    rawByte: (piece) =>
      piece.length === 6 && /^<0x[+\da-fA-F][\da-fA-F]>$/.test(piece) ? Number.parseInt(piece.slice(3), 16) : undefined,
    asText: (piece) => piece.replaceAll(META_SPACE, ' '),
  };
}

/** Writes the bytes that a piece spells and returns their end, or -1 if no text is spelled so. */
export function writeBytes({ units }: Spelling, piece: string, bytes: Buffer, at: number) {
  for (let index = 0; index < piece.length; index++) {
    const byte = units[piece.charCodeAt(index)];
    if (byte === FOREIGN) return -1;
    if (byte !== AS_UTF8) {
      bytes[at++] = byte;
      continue;
    }
    let end = index + 1;
    while (end < piece.length && units[piece.charCodeAt(end)] === AS_UTF8) end++;
    at += bytes.write(piece.slice(index, end), at);
    index = end - 1;
  }
  return at;
}
