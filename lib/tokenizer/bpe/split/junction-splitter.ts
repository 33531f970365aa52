import type { Splitter } from './splitter';

/** For models that do not split text into words: cuts between two bytes that no merge joins, which changes no id. */
export class JunctionSplitter implements Splitter {
  constructor(private readonly separable: Uint8Array) {}

  split(bytes: Uint8Array, start: number, end: number, cuts: Int32Array, count: number) {
    const { separable } = this;
    let previous = bytes[start];
    for (let at = start + 1; at < end; at++) {
      const byte = bytes[at];
      cuts[count] = at;
      count += separable[(previous << 8) | byte];
      previous = byte;
    }
    cuts[count] = end;
    return count + 1;
  }
}
