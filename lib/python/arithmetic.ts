import { fail, unsupported } from './errors';
import { type Fraction, nearestDouble, roundScaled, toFraction } from './floats';
import {
  bitLength,
  chargeBits,
  type Int,
  intOf,
  isNegative,
  makeFloat,
  type Numeric,
  narrowInt,
  toBigInt,
  toDouble,
  truncateToInt,
} from './numbers';

export type Arithmetic = (left: Numeric, right: Numeric) => Numeric;

/** Doubles give the exact result for integers too, as long as it is a safe integer. */
function arithmetic(
  onDoubles: (a: number, b: number) => number,
  onBigInts: (a: bigint, b: bigint) => bigint,
): Arithmetic {
  return (left, right) => {
    const a = intOf(left);
    const b = intOf(right);
    if (a === undefined || b === undefined) return makeFloat(onDoubles(toDouble(left), toDouble(right)));
    if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) {
      const result = onDoubles(a as number, b as number);
      if (Number.isSafeInteger(result)) return result + 0;
    }
    return narrowInt(onBigInts(toBigInt(a), toBigInt(b)));
  };
}

const divisor = <T extends Int>(value: T): T => (Number(value) === 0 ? fail('Division by zero') : value);
const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
const withSign = (negative: boolean, value: number): number => (negative ? -value : value);

function doubleModulo(a: number, b: number): number {
  const rest = a % divisor(b);
  if (rest === 0) return withSign(b < 0, 0);
  return rest < 0 === b < 0 ? rest : rest + b;
}

function doubleFloorDivision(a: number, b: number): number {
  const rest = a % divisor(b);
  const quotient = (a - rest) / b - (rest !== 0 && rest < 0 !== b < 0 ? 1 : 0);
  if (quotient === 0) return withSign(isNegative(a / b), 0);
  const floor = Math.floor(quotient);
  return quotient - floor > 0.5 ? floor + 1 : floor;
}

const bigModulo = (a: bigint, b: bigint): bigint => ((a % divisor(b)) + b) % b;

export const add = arithmetic(
  (a, b) => a + b,
  (a, b) => a + b,
);
export const subtract = arithmetic(
  (a, b) => a - b,
  (a, b) => a - b,
);
export const multiply = arithmetic(
  (a, b) => a * b,
  (a, b) => a * b,
);
export const modulo = arithmetic(doubleModulo, bigModulo);
export const floorDivide = arithmetic(doubleFloorDivision, (a, b) => (a - bigModulo(a, b)) / b);

const inRange = (value: number): number =>
  Number.isFinite(value) ? value : fail('The result is too large for a float');

export const divide: Arithmetic = (left, right) => {
  const a = intOf(left);
  const b = intOf(right);
  if (a === undefined || b === undefined || (typeof a === 'number' && typeof b === 'number')) {
    return makeFloat(toDouble(left) / divisor(toDouble(right)));
  }
  const quotient = nearestDouble([magnitude(toBigInt(a)), magnitude(toBigInt(divisor(b)))]);
  return makeFloat(withSign(a < 0 !== b < 0, inRange(quotient)));
};

function bigPower(base: bigint, exponent: bigint): bigint {
  if (magnitude(base) <= 1n) return base ** (exponent === 0n ? 0n : 2n - (exponent % 2n));
  chargeBits(bitLength(base) * Number(exponent));
  return base ** exponent;
}

/** V8's `pow` often differs from C's in the last digit, so only what can be rounded correctly is computed. */
function doublePower(base: number, exponent: number): number {
  if (base === 1 || exponent === 0 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  if (base === 0 && exponent < 0 && Number.isFinite(exponent)) fail('Zero cannot be raised to a negative power');
  if (base === 0 || !Number.isFinite(base) || !Number.isFinite(exponent)) return base ** exponent;
  if (exponent === 0.5 && base > 0) return Math.sqrt(base);
  if (!Number.isInteger(exponent)) unsupported('a fractional power other than a real square root');
  const negative = base < 0 && exponent % 2 !== 0;
  const bits = Math.log2(Math.abs(base)) * exponent;
  if (Math.abs(bits) > 1100) return withSign(negative, inRange(2 ** bits));
  const [top, bottom] = toFraction(base).map((part) => bigPower(part, BigInt(Math.abs(exponent))));
  const fraction: Fraction = exponent > 0 ? [top, bottom] : [bottom, top];
  return withSign(negative, inRange(nearestDouble(fraction)));
}

export const power: Arithmetic = (left, right) => {
  const base = intOf(left);
  const exponent = intOf(right);
  if (base === undefined || exponent === undefined || exponent < 0) {
    return makeFloat(doublePower(toDouble(left), toDouble(right)));
  }
  return narrowInt(bigPower(toBigInt(base), toBigInt(exponent)));
};

/** Python's `round`, which gives an int if `digits` is null. */
export function round(value: Numeric, digits: number | null): Numeric {
  const int = intOf(value);
  if (int !== undefined) {
    if (digits === null || digits >= 0) return int;
    const rounded = roundScaled([magnitude(toBigInt(int)), 1n], 10, digits) * 10n ** BigInt(-digits);
    return narrowInt(int < 0 ? -rounded : rounded);
  }
  if (digits === null) return truncateToInt(round(value, 0));
  const double = toDouble(value);
  if (!Number.isFinite(double)) return value;
  const rounded = Number(`${roundScaled(toFraction(double), 10, digits)}e${-digits}`);
  return makeFloat(withSign(isNegative(double), inRange(rounded)));
}
