import tables from './unicode.generated.json';

/** A set of code points, as the ascending points at which membership flips. */
export type CodePointSet = readonly number[];

export const UNICODE: Record<keyof typeof tables, CodePointSet> = tables;
export const CODE_POINTS = 0x110000;

export function includes(set: CodePointSet, codePoint: number) {
  let low = 0;
  let high = set.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (set[middle] <= codePoint) low = middle + 1;
    else high = middle;
  }
  return low % 2 === 1;
}

/** The inside of a regex character class. */
export function classSource(set: CodePointSet) {
  const literal = (codePoint: number) => `\\u{${codePoint.toString(16)}}`;
  return set
    .map((start, at) => (at % 2 === 0 ? `${literal(start)}-${literal((set[at + 1] ?? CODE_POINTS) - 1)}` : ''))
    .join('');
}
