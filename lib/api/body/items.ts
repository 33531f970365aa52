import { crc32 } from 'node:zlib';
import { markKept } from '../../history/derive';
import type { History, Kind } from '../../history/history';
import type { Span } from './outline';

/**
 * One parsed message or tool. If it is kept, later requests share it.
 *
 * It is a class for V8's sake. If the first objects of a literal all outlive a collection, V8 makes later ones in its old
 * heap, where they keep their text alive long after the request. That cost large chats a fifth in some processes.
 */
export class Item {
  constructor(
    /** Its JSON lies in `bytes`, from `start` to `end`. Unless it is kept, they are the body's: see `sourceOfItem`. */
    readonly bytes: Buffer,
    readonly start: number,
    readonly end: number,
    readonly value: unknown,
  ) {}
}

export const ITEM: Kind<Span & { body: Buffer }, Item> = {
  fingerprint: ({ body, start, end }) => crc32(body.subarray(start, end)),
  isMadeFrom: ({ bytes }, { body, start, end }) =>
    bytes.length === end - start && bytes.compare(body, start, end) === 0,
  // The bytes, and their text at up to two bytes a character, which readers may copy in part.
  bytesFor: ({ start, end, values }) => 3 * (end - start) + 200 * values,
};

/** A slice would keep the whole body alive, and a small copy a whole slab of Node's pool. */
export function keptItem({ bytes, start, end, value }: Item, history?: History): Item {
  const copy = Buffer.allocUnsafeSlow(end - start);
  bytes.copy(copy, 0, start, end);
  markKept(value, (text) => history?.noteText(text));
  return new Item(copy, 0, copy.length, value);
}
