import { pinned } from './pinned';
import type { Splitter } from './splitter';

const hot = pinned;

/** For models that do not split text into words: cuts between two bytes that no merge joins, which changes no id. */
export class JunctionSplitter implements Splitter {
  settled = 0;

  split(start: number, end: number, count: number) {
    const { view, cuts } = hot;
    const { separable } = hot.tables.junctions;
    count |= 0;
    for (let at = (start + 1) | 0; at < end; at = (at + 1) | 0) {
      cuts[count] = at;
      count = (count + separable[view.getUint16((at - 1) | 0)]) | 0;
    }
    this.settled = count;
    cuts[count] = end;
    return count + 1;
  }
}
