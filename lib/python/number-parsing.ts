import { unsupported } from './errors';
import { charge } from './meter';
import { chargeBits, type Int, MAX_INT_DIGITS, narrowInt } from './numbers';
import { SPACE, strip } from './strings';

const BASE_BY_PREFIX = new Map(Object.entries({ '0b': 2, '0o': 8, '0x': 16 }));
const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/;
const WIDE_SPACE = new RegExp(`(?=[^\\0-\\x7f])${SPACE}`, 'g');
const DIGIT = /\p{Nd}/u;

/** Unicode lays out every script's digits in runs of ten, from zero. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  charge(4 + 2 * (code - first));
  return String((code - first) % 10);
}

function toAscii(text: string): string {
  charge(40 + text.length);
  const spaced = text.replace(WIDE_SPACE, ' ').replace(/(?!\d)\p{Nd}/gu, digitValue);
  return /[^\t-\r -~]/.test(spaced) ? '' : strip(spaced, null).toLowerCase();
}

/** Python's `int(text, base)`, and `undefined` where that raises a ValueError. */
export function parseInteger(text: string, requestedBase: number): Int | undefined {
  const signed = toAscii(text);
  let body = signed.replace(/^[-+]/, '');
  const prefixBase = BASE_BY_PREFIX.get(body.slice(0, 2));
  const base = requestedBase || prefixBase || 10;
  if (base === prefixBase) body = body.replace(/^0._?/, '');
  else if (requestedBase === 0 && /^0[0_]*[1-9]/.test(body)) return undefined;
  if (base < 2 || base > 36 || /^$|^_|__|_$/.test(body)) return undefined;
  const digits = Array.from(body.replaceAll('_', ''), (digit) => Number.parseInt(digit, 36));
  if (!digits.every((digit) => digit < base)) return undefined;
  if (digits.length > MAX_INT_DIGITS) return base === 10 ? undefined : unsupported('so long an integer');
  chargeBits(digits.length * 16);
  const value = digits.reduce((sum, digit) => sum * BigInt(base) + BigInt(digit), 0n);
  return narrowInt(signed.startsWith('-') ? -value : value);
}

/** Python's `float(text)`, and `undefined` where that raises a ValueError. */
export function parseDouble(text: string): number | undefined {
  const plain = toAscii(text).replace(/(?<=\d)_(?=\d)/g, '');
  if (/^[-+]?nan$/.test(plain)) return Number.NaN;
  if (/^[-+]?inf(inity)?$/.test(plain)) return plain.startsWith('-') ? -Infinity : Infinity;
  return DECIMAL.test(plain) ? Number(plain) : undefined;
}
