import type { Bytes } from '../utf8';
import type { Splitter } from './splitter';

/** For models that do not split text into words: cuts between two bytes that no merge joins, which changes no id. */
export class JunctionSplitter implements Splitter {
  constructor(private readonly separable: Uint8Array) {}

  split({ bytes }: Bytes, start: number, end: number, cuts: Int32Array, count: number) {
    const { separable } = this;
    let previous = bytes[start];
    count |= 0;
    for (let at = (start + 1) | 0; at < end; at = (at + 1) | 0) {
      const byte = bytes[at];
      cuts[count] = at;
      count = (count + separable[(previous << 8) | byte]) | 0;
      previous = byte;
    }
    cuts[count] = end;
    return count + 1;
  }
}
