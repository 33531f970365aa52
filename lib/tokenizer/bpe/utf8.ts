import { asBuffer, asDataView } from '../shared-array';

export const isContinuation = (byte: number) => (byte & 0xc0) === 0x80;

/** Two bits for each high nibble of a lead byte: the size, less one. */
const SIZES = 0xe5000000 | 0;
/** A byte for each size: the lead byte's share of the code point. */
const LEAD_MASKS = 0x070f1f7f;

/** Only the lowest byte counts. */
export function characterSize(lead: number) {
  return ((SIZES >>> ((lead >> 3) & 0x1e)) & 3) + 1;
}

/** The character that begins four bytes, read as a little-endian number. Without branches, as scripts alternate. */
export function codePointOf(four: number) {
  const size = characterSize(four);
  const lead = four & (LEAD_MASKS >> (8 * size - 8)) & 0x7f;
  const bits = (lead << 18) | ((four & 0x3f00) << 4) | ((four >> 10) & 0xfc0) | ((four >> 24) & 0x3f);
  return bits >> (24 - 6 * size);
}

export function codePointAt(bytes: Uint8Array, at: number) {
  return codePointOf(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
}

/** Where the character that ends at `end` begins, looking no further back than `start`. */
export function lastCharacterStart(bytes: Uint8Array, start: number, end: number) {
  let at = end - 1;
  while (at > start && isContinuation(bytes[at])) at--;
  return at;
}

/** Words are read in blocks of this many bytes, so buffers end with as many spare ones. */
export const READ_AHEAD = 16;

/** Bytes that can also be read four at a time. */
export interface Bytes {
  readonly bytes: Buffer;
  readonly view: DataView;
}

export const viewOf = (array: Uint8Array): Bytes => ({ bytes: asBuffer(array), view: asDataView(array) });
