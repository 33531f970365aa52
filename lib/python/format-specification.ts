import { fail, unsupported } from './errors';
import { floatText, formatMagnitude } from './floats';
import { charge, reserveText } from './meter';
import {
  expectInt,
  type Int,
  intOf,
  intText,
  isNegative,
  isNumeric,
  type Numeric,
  toBigInt,
  toDouble,
} from './numbers';
import { toText } from './repr';
import { sliceText } from './slices';
import { alignLeft, alignRight, fromCodePoint, pad } from './strings';
import { textOf, typeName, type Value } from './values';

export interface Specification {
  fill: string;
  align: string;
  sign: string;
  alternate: boolean;
  width: number;
  grouping: string;
  /** For an integer, the least number of digits. */
  precision: number | undefined;
  type: string;
}

const SPECIFICATION = /^(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)(0?)((?:0*[1-9]\d*|0*))([,_]?)(?:\.(\d+))?(.?)$/su;
const RADIX_BY_TYPE = new Map(Object.entries({ b: 2, o: 8, x: 16, X: 16 }));

function align(text: string, { align, width, fill }: Specification): string {
  if (align === '^') return pad(text, width, fill, (missing) => Math.floor(missing / 2));
  return pad(text, width, fill, align === '<' ? alignLeft : alignRight);
}

export function formatString(text: string, specification: Specification): string {
  const { type, sign, alternate, grouping, precision } = specification;
  if ((type && type !== 's') || sign || alternate || grouping || specification.align === '=') {
    fail('The format specification does not suit a string');
  }
  return align(precision === undefined ? text : sliceText(text, [null, precision]), specification);
}

function integerDigits(value: Int, { type, precision = 0 }: Specification): string {
  const magnitude = toBigInt(value < 0 ? -value : value);
  const radix = RADIX_BY_TYPE.get(type);
  return pad(radix ? magnitude.toString(radix) : intText(magnitude), precision, '0', alignRight);
}

function floatDigits(magnitude: number, { type, precision, alternate }: Specification): string {
  if (!/^[eEfFgGn%]?$/.test(type)) fail(`Unknown format code '${type}' for a float`);
  if (type === '%') return `${formatMagnitude(magnitude * 100, 'f', precision ?? 6, alternate)}%`;
  if (type || precision !== undefined) {
    return formatMagnitude(magnitude, type.toLowerCase().replace('n', 'g'), precision ?? 6, alternate);
  }
  return alternate ? floatText(magnitude).replace(/^\d(?=e)/, '$&.') : floatText(magnitude);
}

/** Adds separators, and leading zeros with separators of their own until `width` is reached. */
function grouped(digits: string, separator: string, size: number, width: number): string {
  reserveText(width);
  const padded = digits.padStart(width - Math.floor((width - 1) / (size + 1)), '0');
  charge(padded.length);
  let text = padded.slice(0, padded.length % size || size);
  for (let start = text.length; start < padded.length; start += size)
    text += separator + padded.slice(start, start + size);
  return text;
}

export function formatNumber(value: Numeric, specification: Specification): string {
  const { type, grouping, fill, width } = specification;
  const int = /^[bdnoxX]?$/.test(type) ? intOf(value) : undefined;
  const hasRadix = RADIX_BY_TYPE.has(type);
  const negative = int === undefined ? isNegative(toDouble(value)) : int < 0;
  const sign = negative ? '-' : specification.sign.replace('-', '');
  const prefix = specification.alternate && hasRadix ? `${sign}0${type}` : sign;
  let body =
    int === undefined ? floatDigits(Math.abs(toDouble(value)), specification) : integerDigits(int, specification);

  if (grouping && (type === 'n' || (grouping === ',' && hasRadix))) fail(`Cannot use '${grouping}' with '${type}'`);
  const whole = hasRadix ? body : /^\d+/.exec(body)?.[0];
  if (grouping && whole) {
    const rest = body.slice(whole.length);
    const zeroWidth = fill === '0' && specification.align === '=' ? width - prefix.length - rest.length : 0;
    body = grouped(whole, grouping, hasRadix ? 4 : 3, Math.max(0, zeroWidth)) + rest;
  }
  if (/[EFGX]/.test(type)) body = body.toUpperCase();
  if (specification.align === '=') return prefix + pad(body, width - prefix.length, fill, alignRight);
  return align(prefix + body, specification);
}

/** Python's `format(value, source)`. */
export function formatField(value: Value, source: string): string {
  if (source === '') return toText(value);
  charge(16 + source.length);
  const match = source.length < 64 && SPECIFICATION.exec(source);
  if (!match) return fail(`Invalid format specification '${source}'`);
  const [, fill, alignment, sign, positiveZero, alternate, zero, width, grouping, precision, type] = match;
  if (positiveZero) unsupported("the 'z' format option");
  const text = textOf(value);
  const specification: Specification = {
    fill: fill ?? (zero || ' '),
    align: alignment ?? (text !== undefined ? '<' : zero ? '=' : '>'),
    sign,
    alternate: alternate !== '',
    width: Number(width),
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
    type,
  };
  if (text !== undefined) return formatString(text, specification);
  if (!isNumeric(value)) return fail(`A ${typeName(value)} takes no format specification`);
  if (precision && intOf(value) !== undefined && /^[bcdnoxX]?$/.test(type)) fail('An integer takes no precision');
  if (type !== 'c') return formatNumber(value, specification);
  return formatString(fromCodePoint(expectInt(value)), {
    ...specification,
    type: '',
    align: specification.align.replace('=', '>'),
  });
}
