// Pillow takes the orientation from EXIF or else XMP, in any format. image-meta reads only a JPEG's EXIF.

import { inflateSync } from 'node:zlib';
import type { Budget } from '../../budget';
import { BadPicture } from '../bad-picture';

export interface Metadata {
  exif?: Buffer;
  xmp?: Buffer;
}

const ORIENTATION_TAG = 0x112;
const LONG = 4;
/** Pillow's own limit. */
const MAX_TEXT_BYTES = 1024 * 1024;

function exifOrientation(exif: Buffer): number | undefined {
  const tiff = exif.subarray(exif.toString('latin1', 0, 6) === 'Exif\0\0' ? 6 : 0);
  const order = tiff.toString('latin1', 0, 2);
  if (tiff.length < 8 || (order !== 'II' && order !== 'MM')) return undefined;
  const read = (at: number, size: number) => (order === 'II' ? tiff.readUIntLE(at, size) : tiff.readUIntBE(at, size));
  const first = read(4, 4) + 2;
  const end = first > tiff.length ? 0 : Math.min(first + 12 * read(first - 2, 2), tiff.length);
  for (let at = first; at + 12 <= end; at += 12) {
    if (read(at, 2) === ORIENTATION_TAG) return read(at + 8, read(at + 2, 2) === LONG ? 4 : 2);
  }
  return undefined;
}

/** Whether the picture is shown turned by a quarter, so that its sides change places. */
export function isTurned({ exif, xmp }: Metadata): boolean {
  const inXmp = () => Number(/tiff:Orientation(?:="|>)(\d)/.exec(xmp?.toString('latin1') ?? '')?.[1]);
  const orientation = (exif && exifOrientation(exif)) ?? inXmp();
  return orientation >= 5 && orientation <= 8;
}

function inflate(packed: Buffer, budget: Budget): Buffer {
  // Deflate packs a thousand bytes into one at best.
  budget.spend(1000 + Math.min(1000 * packed.length, MAX_TEXT_BYTES));
  try {
    return inflateSync(packed, { maxOutputLength: MAX_TEXT_BYTES });
  } catch {
    throw new BadPicture('has metadata that is damaged or too large');
  }
}

/** A tEXt, zTXt or iTXt chunk, from after its key. */
export interface PngText {
  type: string;
  data: Buffer;
}

export const PNG_KEYS = ['XML:com.adobe.xmp', 'Raw profile type exif'];

function unpack({ type, data }: PngText, budget: Budget): Buffer {
  budget.spend(data.length);
  if (type === 'tEXt') return data;
  if (type === 'zTXt') return inflate(data.subarray(1), budget);
  // A flag for compression, its method, a language and a translated key come first.
  const rest = data.subarray(data.indexOf(0, data.indexOf(0, 2) + 1) + 1);
  return data[0] ? inflate(rest, budget) : rest;
}

/** `texts` has the last chunk for each key, so that a file of many costs no more. */
export function readPngTexts(texts: ReadonlyMap<string, PngText>, budget: Budget): Metadata {
  const [xmp, profile] = PNG_KEYS.map((key) => texts.get(key)).map((text) => text && unpack(text, budget));
  // ImageMagick writes three lines of heading, and then hexadecimal lines.
  const hex = profile?.toString('latin1').replace(/^(.*\n){3}|\n/g, '');
  return { xmp, exif: hex ? Buffer.from(hex, 'hex') : undefined };
}
