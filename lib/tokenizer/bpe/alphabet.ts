import { sharedArray } from '../shared-array';
import type { Pieces } from './pieces';
import type { TokenIndex } from './token-index';
import { requires } from './unsupported';
import { characterSize, viewOf } from './utf8';

/** For a byte that has no token. The Rust library drops it, and its neighbours may then merge. */
export const LACKING = -1;

/** Bytes that occur in UTF-8. */
const isInText = (byte: number) => byte < 0xf5 && byte !== 0xc0 && byte !== 0xc1;

/** The id that each byte starts as, where it is not part of a larger symbol. */
export function buildByteIds(index: TokenIndex, pieces: Pieces, byteLevel: boolean) {
  const { view } = viewOf(Uint8Array.from({ length: 260 }, (_, byte) => byte));
  const ids = sharedArray(Int32Array, 256);
  for (let byte = 0; byte < 256; byte++) {
    const own = byteLevel || characterSize(byte) === 1 ? index.find(view, byte, byte + 1) : LACKING;
    const fallback = `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;
    requires(byteLevel || own !== LACKING || byte !== 0x20, 'a token for the space');
    ids[byte] = own !== LACKING || byteLevel ? own : pieces.idOf(fallback);
  }
  return ids;
}

export const lacksBytes = (byteIds: Int32Array) => byteIds.some((id, byte) => id === LACKING && isInText(byte));
