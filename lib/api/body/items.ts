import { crc32 } from 'node:zlib';
import { markKept } from '../../history/derive';
import type { Kind } from '../../history/history';

/** One parsed message or tool. If it is kept, later requests share it. */
export interface Item {
  readonly bytes: Buffer;
  readonly value: unknown;
}

export const ITEM: Kind<{ bytes: Buffer; values: number }, Item> = {
  fingerprint: ({ bytes }) => crc32(bytes),
  isMadeFrom: (item, { bytes }) => item.bytes.equals(bytes),
  // The bytes, and their text at up to two bytes a character, which readers may copy in part.
  bytesFor: ({ bytes, values }) => 3 * bytes.length + 200 * values,
};

/** A slice would keep the whole body alive, and a small copy a whole slab of Node's pool. */
export function keptItem({ bytes, value }: Item): Item {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  bytes.copy(copy);
  markKept(value);
  return { bytes: copy, value };
}
