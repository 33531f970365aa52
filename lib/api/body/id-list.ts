import { asDataView } from '../../tokenizer';

const ZEROS = 0x30303030;
const COMMA = 0x2c;
const SPACE = 0x20;
/** By a count of digits: the mask that keeps that many last bytes of four. */
const LAST_BYTES = Int32Array.of(0, -1 << 24, -1 << 16, -1 << 8, -1);
/** By a count of digits: the least number without a leading zero. With no digit or with eight, none passes. */
const LEAST = Int32Array.of(1e9, 0, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e9);
/** For the loop's local names: see `id-digits.ts`. */
const fixed = { lastBytes: LAST_BYTES, least: LEAST };
const USUAL_BYTES_PER_ID = 4;
const MOST_RESERVED = 1 << 20;

/** How many digits end four bytes, in which each digit is its value. */
const lastDigits = (four: number) => Math.clz32((((four & 0x7f7f7f7f) + 0x76767676) | four) & 0x80808080) >> 3;

function numberOf(digits: number) {
  const pairs = (Math.imul(digits, 10) + (digits >> 8)) & 0x00ff00ff;
  return (Math.imul(pairs, 100) + (pairs >> 16)) & 0xffff;
}

/**
 * A list of ids as JSON.stringify or Python writes it, read several times as fast as by JSON.parse. For any other value,
 * valid or not, it gives undefined.
 *
 * No branch depends on an id's length. It reads backwards, as the member's key leaves eight bytes to read before any id.
 */
export function readIdList(bytes: Buffer, open: number, end: number): number[] | undefined {
  let at = (end - 1) | 0;
  if (bytes[open] !== 0x5b || bytes[at] !== 0x5d) return undefined;
  const view = asDataView(bytes);
  const { lastBytes, least } = fixed;
  // A typed array would count as old memory: see `shared` in `json-writer.ts`.
  const ids = new Array<number>(Math.min(MOST_RESERVED, Math.ceil((end - open) / USUAL_BYTES_PER_ID)));
  let count = 0;
  do {
    const low = view.getInt32((at - 4) | 0, true) ^ ZEROS;
    const high = view.getInt32((at - 8) | 0, true) ^ ZEROS;
    const lowDigits = lastDigits(low);
    const highDigits = lastDigits(high) & (0 - (lowDigits >> 2));
    const id = (Math.imul(numberOf(high & lastBytes[highDigits]), 10_000) + numberOf(low & lastBytes[lowDigits])) | 0;
    if (id < least[lowDigits + highDigits]) return undefined;
    ids[count] = id;
    count = (count + 1) | 0;
    at = (at - lowDigits - highDigits - 1) | 0;
    if (view.getUint8(at) === SPACE) at = (at - 1) | 0;
  } while (view.getUint8(at) === COMMA);
  ids.length = count;
  return at === open ? ids.reverse() : undefined;
}
