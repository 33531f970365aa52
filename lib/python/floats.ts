import { charge, reserveText } from './meter';
import { bitLength, chargeBits, isNegative } from './numbers';

// JavaScript rounds ties away from zero and stops at 100 digits, so Python's rounding is done on exact fractions.
export type Fraction = [numerator: bigint, denominator: bigint];

const bytes = new DataView(new ArrayBuffer(8));

/** The magnitude of a finite double. */
export function toFraction(value: number): Fraction {
  bytes.setFloat64(0, Math.abs(value));
  const bits = bytes.getBigUint64(0);
  const biased = bits >> 52n;
  const mantissa = BigInt.asUintN(52, bits) + (biased > 0n ? 1n << 52n : 0n);
  const exponent = (biased > 0n ? biased : 1n) - 1075n;
  charge(10);
  return exponent >= 0n ? [mantissa << exponent, 1n] : [mantissa, 1n << -exponent];
}

/** Rounds `fraction * base ** exponent` to an integer, with ties to even. */
export function roundScaled([top, bottom]: Fraction, base: number, exponent: number): bigint {
  chargeBits(bitLength(top) + bitLength(bottom) + Math.abs(exponent) * Math.log2(base));
  charge(10);
  const scale = BigInt(base) ** BigInt(Math.abs(exponent));
  const [numerator, denominator] = exponent >= 0 ? [top * scale, bottom] : [top, bottom * scale];
  const quotient = numerator / denominator;
  const excess = 2n * (numerator % denominator) - denominator;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

export function nearestDouble(fraction: Fraction): number {
  let exponent = Math.min(1074, 60 - bitLength(fraction[0]) + bitLength(fraction[1]));
  while (roundScaled(fraction, 2, exponent) > 2n ** 53n) exponent--;
  // Two factors, because a single power of two could overflow where the result does not.
  const half = exponent >> 1;
  return Number(roundScaled(fraction, 2, exponent)) * 2 ** -half * 2 ** (half - exponent);
}

function fixed(value: number, decimals: number): string {
  const digits = String(roundScaled(toFraction(value), 10, decimals)).padStart(decimals + 1, '0');
  return `${digits.slice(0, digits.length - decimals)}.${digits.slice(digits.length - decimals)}`;
}

function significant(value: number, count: number): [digits: string, exponent: number] {
  if (value === 0) return ['0'.repeat(count), 0];
  for (let exponent = Math.floor(Math.log10(value)) - 1; ; exponent++) {
    const digits = String(roundScaled(toFraction(value), 10, count - 1 - exponent));
    if (digits.length <= count) return [digits, exponent];
  }
}

const exponentSuffix = (exponent: number) =>
  `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;

function withoutTrailingZeros(text: string): string {
  let end = text.length;
  while (text[end - 1] === '0') end--;
  return text.slice(0, end);
}

/** A magnitude in C's style `e`, `f` or `g`, or in the empty style, which is `g` with a digit after the point. */
export function formatMagnitude(value: number, style: string, precision: number, alternate: boolean): string {
  if (!Number.isFinite(value)) return floatText(value);
  reserveText(precision);
  const isGeneral = style !== 'e' && style !== 'f';
  const count = isGeneral ? Math.max(1, precision) : precision + 1;
  const [digits, exponent] = style === 'f' ? ['', 0] : significant(value, count);
  const isScientific = style === 'e' || (isGeneral && (exponent < -4 || exponent >= (style ? count : count - 1)));
  let text = isScientific ? `${digits[0]}.${digits.slice(1)}` : fixed(value, count - 1 - exponent);
  if (isGeneral && !alternate) text = withoutTrailingZeros(text);
  if (text.endsWith('.') && !style && !isScientific) text += '0';
  if (text.endsWith('.') && !alternate) text = text.slice(0, -1);
  return isScientific ? text + exponentSuffix(exponent) : text;
}

export function floatText(value: number): string {
  charge(8);
  if (Number.isNaN(value)) return 'nan';
  if (isNegative(value)) return `-${floatText(-value)}`;
  if (value === Infinity) return 'inf';
  if (value === 0 || (value >= 1e-4 && value < 1e16)) return Number.isInteger(value) ? `${value}.0` : String(value);
  const [mantissa, exponent] = value.toExponential().split('e');
  return mantissa + exponentSuffix(Number(exponent));
}
