import { type Kind, mix } from '../../history/history';
import type { Span } from './outline';

/** One parsed message or tool. If it is kept, later requests share it. */
export interface Item {
  readonly bytes: Buffer;
  readonly value: unknown;
  /** What readers have made of it, by their own keys. Only an item that is kept has this. */
  readonly made?: Map<unknown, unknown>;
}

export interface ItemSource extends Span {
  body: Buffer;
  view: DataView;
}

/** Ids and roles are at a message's ends, so those are read whole, and the rest is sampled. */
const END_BYTES = 96;
const SAMPLES = 16;

export const ITEM: Kind<ItemSource, Item> = {
  fingerprint({ view, start, end }) {
    const stride = Math.max(4, ((end - start) / SAMPLES) | 0);
    const tail = end - END_BYTES;
    let hash = end - start;
    for (
      let at = start;
      at <= end - 4;
      at = at < start + END_BYTES || at >= tail ? at + 4 : Math.min(at + stride, tail)
    )
      hash = mix(hash, view.getInt32(at, true));
    return hash;
  },
  isMadeFrom: ({ bytes }, { body, start, end }) => bytes.compare(body, start, end) === 0,
  // The bytes, and their text at up to two bytes a character, which readers may copy in part.
  bytesFor: ({ start, end, values }) => 3 * (end - start) + 100 * values,
};

/** A slice would keep the whole body alive, and a small copy a whole slab of Node's pool. */
export function keptItem({ bytes, value }: Item): Item {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  bytes.copy(copy);
  return { bytes: copy, value, made: new Map() };
}
