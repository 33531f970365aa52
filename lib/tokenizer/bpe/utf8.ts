export const isContinuation = (byte: number) => (byte & 0xc0) === 0x80;

export const characterSize = (lead: number) => (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

export function codePointAt(bytes: Uint8Array, at: number) {
  const lead = bytes[at];
  if (lead < 0x80) return lead;
  const second = bytes[at + 1] & 0x3f;
  if (lead < 0xe0) return ((lead & 0x1f) << 6) | second;
  const tail = (second << 6) | (bytes[at + 2] & 0x3f);
  if (lead < 0xf0) return ((lead & 0x0f) << 12) | tail;
  return ((lead & 0x07) << 18) | (tail << 6) | (bytes[at + 3] & 0x3f);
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

export const viewOf = ({ buffer, byteOffset, byteLength }: Uint8Array): Bytes => ({
  bytes: Buffer.from(buffer, byteOffset, byteLength),
  view: new DataView(buffer, byteOffset, byteLength),
});
