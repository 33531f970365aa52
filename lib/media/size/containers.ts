// Each walk skips the pixels, finds what Pillow would read of the rest, and notices a file that is cut short.

import type { Budget } from '../../budget';
import { BadPicture } from '../bad-picture';
import { type Base64File, CUT_SHORT } from './base64-file';
import { type Metadata, PNG_KEYS, type PngText, readPngTexts } from './orientation';

export interface Contents extends Metadata {
  /** A start of a file that holds the size. */
  header: Buffer;
  /** Pillow grows a GIF's canvas to hold its first frame. */
  least?: { width: number; height: number };
}

function png(file: Base64File, budget: Budget): Contents {
  const contents: Contents = { header: file.bytes(0, 33) };
  const texts = new Map<string, PngText>();
  let hasPixels = false;
  for (let at = 8, type = ''; type !== 'IEND';) {
    const length = file.bytes(at, 8).readUInt32BE();
    type = file.latin1(at + 4, 4);
    if (type === 'IDAT') hasPixels = true;
    else if (type === 'eXIf') contents.exif = file.bytes(at + 8, length);
    else if (type.endsWith('Xt')) {
      const key = PNG_KEYS.find((known) => file.latin1(at + 8, Math.min(length, known.length + 1)) === `${known}\0`);
      if (key) texts.set(key, { type, data: file.bytes(at + 8, length).subarray(key.length + 1) });
    }
    at += length + 12;
  }
  if (!hasPixels) throw new BadPicture('has no pixels');
  return { ...readPngTexts(texts, budget), ...contents };
}

const JPEG = { scan: 0xda, app1: 0xe1, start: Buffer.of(0xff, 0xd8), end: Buffer.of(0xff, 0xd9) };
const isFrame = (marker: number) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
const hasLength = (marker: number) => marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);

function jpeg(file: Base64File): Contents {
  const contents: Contents = { header: JPEG.start };
  let at = 2;
  for (let marker = 0; marker !== JPEG.scan;) {
    marker = file.byte(at++) === 0xff ? file.byte(at) : 0;
    if (!hasLength(marker)) continue;
    const length = file.bytes(at + 1, 2).readUInt16BE();
    if (isFrame(marker)) contents.header = Buffer.concat([JPEG.start, file.bytes(at - 1, length + 2)]);
    if (marker === JPEG.app1) {
      const data = file.bytes(at + 1, length).subarray(2);
      const label = data.toString('latin1', 0, 29);
      if (label.startsWith('Exif\0\0')) contents.exif ??= data;
      if (label === 'http://ns.adobe.com/xap/1.0/\0') contents.xmp = data;
    }
    at += 1 + length;
  }
  // Some cameras append to the picture, so only then is its end searched for.
  const endsAfter = (start: number) => file.bytes(start, Math.max(file.length - start, 2)).includes(JPEG.end);
  if (!endsAfter(file.length - 2) && !endsAfter(at)) throw new BadPicture(CUT_SHORT);
  return contents;
}

const WEBP_FLAGS = { exif: 8, xmp: 4 };

function webp(file: Base64File): Contents {
  const contents: Contents = { header: file.bytes(0, 30) };
  const end = contents.header.readUInt32LE(4) + 8;
  if (end > file.length) throw new BadPicture(CUT_SHORT);
  const flags = file.latin1(12, 4) === 'VP8X' ? file.byte(20) : 0;
  for (let at = 12; at + 8 <= end;) {
    const type = file.latin1(at, 4);
    const length = file.bytes(at + 4, 4).readUInt32LE();
    if (type === 'EXIF' && flags & WEBP_FLAGS.exif) contents.exif ??= file.bytes(at + 8, length);
    if (type === 'XMP ' && flags & WEBP_FLAGS.xmp) contents.xmp ??= file.bytes(at + 8, length);
    at += 8 + length + (length % 2);
  }
  return contents;
}

const GIF = { frame: 0x2c, extension: 0x21, end: 0x3b };
const paletteBytes = (flags: number) => (flags & 0x80 ? 6 << (flags & 7) : 0);

function gif(file: Base64File): Contents {
  function skipBlocks(start: number) {
    let at = start;
    while (file.byte(at) > 0) at += file.byte(at) + 1;
    return at + 1;
  }

  let at = 13 + paletteBytes(file.byte(10));
  while (file.byte(at) !== GIF.frame) at = file.byte(at) === GIF.extension ? skipBlocks(at + 2) : at + 1;
  const frame = file.bytes(at + 1, 9);
  const [left, top, width, height] = [0, 2, 4, 6].map((offset) => frame.readUInt16LE(offset));
  if (file.byte(file.length - 1) !== GIF.end) skipBlocks(at + 11 + paletteBytes(frame[8]));
  return { header: file.bytes(0, 13), least: { width: left + width, height: top + height } };
}

/** By how a file begins, read as Latin-1. Its media type counts for nothing, as in vLLM. */
export const CONTAINERS: [RegExp, (file: Base64File, budget: Budget) => Contents][] = [
  [/^\x89PNG/, png],
  [/^\xff\xd8\xff/, jpeg],
  [/^RIFF....WEBP/s, webp],
  [/^GIF8[79]a/, gif],
];
