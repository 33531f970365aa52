import { sharedArray } from '../../shared-array';
import { requires } from '../../unsupported';
import { LACKING } from '../tables/alphabet';
import type { TokenIndex } from '../tables/token-index';
import { characterSize, viewOf } from '../utf8';
import type { Pieces } from './pieces';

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
