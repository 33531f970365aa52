import { Float } from './data';
import { fail } from './errors';
import { charge } from './meter';
import { failOn, isFloat, typeName, type Value } from './values';

export type Int = number | bigint;
export type Numeric = Int | boolean | Float;

/** Python refuses to convert longer integers to or from decimal text. */
export const MAX_INT_DIGITS = 4300;

export const isNumeric = (value: Value): value is Numeric =>
  typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint' || value instanceof Float;

export const makeFloat = (value: number): number | Float => (Number.isInteger(value) ? new Float(value) : value);

export const narrowInt = (value: bigint): Int =>
  value >= Number.MIN_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;

export function intOf(value: Value): Int | undefined {
  if (typeof value === 'number') return Number.isInteger(value) ? value : undefined;
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'bigint' ? value : undefined;
}

/** An argument that Python holds in a machine word, such as a width or a count. */
export function expectInt(value: Value): number {
  const int = Number(intOf(value) ?? failOn([value], `Expected an integer, got ${typeName(value)}`));
  return Math.abs(int) < 2 ** 63 ? int : fail('The integer is too large');
}

export const expectNumber = (value: Value): Numeric =>
  isNumeric(value) ? value : failOn([value], `Expected a number, got ${typeName(value)}`);

/** Rounded up to whole hexadecimal digits. */
export const bitLength = (value: bigint): number => value.toString(16).length * 4;

/** Multiplying, dividing and printing big integers take up to quadratic time. */
export const chargeBits = (bits: number): void => charge(Math.ceil(6 + bits / 16 + (bits / 256) ** 2));

/** Pays for one operation on the result. */
export function toBigInt(value: Int): bigint {
  const big = BigInt(value);
  chargeBits(bitLength(big));
  return big;
}

export function toDouble(value: Numeric): number {
  if (value instanceof Float) return value.value;
  if (isFloat(value)) return value as number;
  // Adding zero turns -0, which no Python int is, into 0.
  const double = Number(value) + 0;
  return Number.isFinite(double) ? double : fail('The integer is too large to convert to a float');
}

export function truncateToInt(value: Numeric): Int {
  const int = intOf(value);
  if (int !== undefined) return int;
  const double = toDouble(value);
  return Number.isFinite(double) ? Math.trunc(double) : fail('Cannot convert an infinite or NaN float to an integer');
}

export function compareNumbers(left: Numeric, right: Numeric): number {
  const a = comparable(left);
  const b = comparable(right);
  if (a < b) return -1;
  if (a > b) return 1;
  return a >= b ? 0 : Number.NaN;
}

function comparable(value: Numeric): number | bigint {
  if (typeof value === 'bigint') return toBigInt(value);
  return value instanceof Float ? value.value : Number(value);
}

export const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

export function applySign(sign: '+' | '-', value: Value): Value {
  const int = intOf(value);
  if (int === undefined) return makeFloat(toDouble(expectNumber(value)) * (sign === '-' ? -1 : 1));
  if (sign === '+') return int;
  return typeof int === 'bigint' ? -toBigInt(int) : 0 - int;
}

export function intText(value: Int): string {
  if (Number.isSafeInteger(value)) return String(value);
  const text = String(toBigInt(value));
  return text.length - (value < 0 ? 1 : 0) > MAX_INT_DIGITS
    ? fail(`An integer has more than ${MAX_INT_DIGITS} digits`)
    : text;
}
