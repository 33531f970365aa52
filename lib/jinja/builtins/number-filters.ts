import { divide, multiply, power, round } from '../../python/arithmetic';
import { truthy } from '../../python/compare';
import { fail } from '../../python/errors';
import { formatMagnitude } from '../../python/floats';
import { parseDouble, parseInteger } from '../../python/number-parsing';
import {
  applySign,
  compareNumbers,
  expectInt,
  expectNumber,
  intOf,
  intText,
  isNumeric,
  makeFloat,
  toDouble,
  truncateToInt,
} from '../../python/numbers';
import { type Builtin, builtin } from '../../python/signature';
import { isFloat, textOf, typeName, Undefined, type Value } from '../../python/values';

/** Python's `float(value)`, and `undefined` where that raises a TypeError or a ValueError. */
function doubleOf(value: Value): number | undefined {
  if (value instanceof Undefined) fail(value.reason);
  if (isNumeric(value)) return toDouble(value);
  const text = textOf(value);
  return text === undefined ? undefined : parseDouble(text);
}

function toInt(value: Value, fallback: Value = 0, base: Value = 10): Value {
  const text = textOf(value);
  const exact = text === undefined || intOf(base) === undefined ? intOf(value) : parseInteger(text, Number(base));
  if (exact !== undefined) return exact;
  const double = doubleOf(value);
  if (double === undefined || Number.isNaN(double)) return fallback;
  return text !== undefined && !Number.isFinite(double) ? fallback : truncateToInt(double);
}

function roundBy(value: Value, precision: Value = 0, method: Value = 'common'): Value {
  const direction = textOf(method);
  if (direction === 'common') return round(expectNumber(value), precision === null ? null : expectInt(precision));
  if (direction !== 'ceil' && direction !== 'floor') fail('The method of round must be common, ceil or floor');
  const scale = power(10, expectNumber(precision));
  const scaled = multiply(expectNumber(value), scale);
  return divide(intOf(scaled) ?? truncateToInt(Math[direction](toDouble(scaled))), scale);
}

function fileSize(value: Value, binary: Value = false): string {
  const bytes = doubleOf(value) ?? fail(`Cannot read a ${typeName(value)} as a file size`);
  const [base, prefixes, suffix] = truthy(binary) ? [1024n, 'KMGTPEZY', 'iB'] : [1000n, 'kMGTPEZY', 'B'];
  if (bytes < base) return bytes === 1 ? '1 Byte' : `${intText(truncateToInt(bytes))} Bytes`;
  let step = 0;
  let limit = base * base;
  for (; step < prefixes.length - 1 && !(bytes < limit); step++) limit *= base;
  return `${formatMagnitude((Number(base) * bytes) / Number(limit), 'f', 1, false)} ${prefixes[step]}${suffix}`;
}

export const NUMBER_FILTERS: Record<string, Builtin> = {
  abs: builtin('', (value) => {
    const number = expectNumber(value);
    if (isFloat(number)) return makeFloat(Math.abs(toDouble(number)));
    return applySign(compareNumbers(number, 0) < 0 ? '-' : '+', number);
  }),
  filesizeformat: builtin('binary?', fileSize),
  float: builtin('default?', (value, fallback = makeFloat(0)) => {
    const double = doubleOf(value);
    return double === undefined ? fallback : makeFloat(double);
  }),
  int: builtin('default? base?', toInt),
  round: builtin('precision? method?', roundBy),
};
