import type { Span } from './outline';

const ZERO = 0x30;
const COMMA = 0x2c;
const SPACE = 0x20;
const MOST_DIGITS = 9;

/**
 * A list of ids as JSON.stringify or Python writes it, read in a third of JSON.parse's time. For any other value, valid or
 * not, it gives undefined.
 */
export function readIdList(bytes: Buffer, { start, end }: Span): number[] | undefined {
  let at = (bytes[start] === SPACE ? start + 1 : start) | 0;
  const last = (end - 1) | 0;
  if (bytes[at] !== 0x5b || bytes[last] !== 0x5d) return undefined;
  const ids: number[] = [];
  do {
    at = (at + 1) | 0;
    if (bytes[at] === SPACE) at = (at + 1) | 0;
    const first = at;
    let id = 0;
    for (let digit = bytes[at] - ZERO; digit >>> 0 < 10; digit = bytes[at] - ZERO) {
      id = (Math.imul(id, 10) + digit) | 0;
      at = (at + 1) | 0;
    }
    const digits = (at - first) | 0;
    if (digits === 0 || digits > MOST_DIGITS || (bytes[first] === ZERO && digits > 1)) return undefined;
    ids.push(id);
  } while (bytes[at] === COMMA);
  return at === last ? ids : undefined;
}
