import { COMPARISONS, contains, equals } from '../../python/compare';
import { unsupported } from '../../python/errors';
import { isIterable } from '../../python/iteration';
import { isLower, isUpper } from '../../python/letter-case';
import { isNumeric } from '../../python/numbers';
import { OPERATORS } from '../../python/operators';
import { toText } from '../../python/repr';
import { type Builtin, builtin } from '../../python/signature';
import {
  isDict,
  isFloat,
  isList,
  Markup,
  PyObject,
  Range,
  Tuple,
  textOf,
  typeName,
  Undefined,
  type Value,
} from '../../python/values';

const test = (check: (value: Value) => boolean) => builtin('', check);
const comparison = (operator: keyof typeof COMPARISONS) => builtin('other /', COMPARISONS[operator]);
const leaves = (value: Value, divisor: Value, remainder: number) => equals(OPERATORS['%'](value, divisor), remainder);

function isSequence(value: Value): boolean {
  if (!(value instanceof PyObject)) return typeof value === 'string' || isList(value) || isDict(value);
  return [Markup, Tuple, Range, Undefined].some((kind) => value instanceof kind);
}

function isSameObject(value: Value, other: Value): boolean {
  if (typeName(value) !== typeName(other) || value instanceof Undefined) return false;
  if (value === null || typeof value === 'boolean' || !(isNumeric(value) || typeof value === 'string'))
    return value === other;
  if (!equals(value, other)) return false;
  const isShared = value === '' || (typeof value === 'number' && !isFloat(value) && value >= -5 && value <= 256);
  return isShared || unsupported("'sameas' on equal strings or numbers, which depends on Python's memory layout");
}

export const TESTS: Record<string, Builtin> = {
  boolean: test((value) => typeof value === 'boolean'),
  callable: test((value) => value instanceof PyObject && value.call !== undefined),
  defined: test((value) => !(value instanceof Undefined)),
  divisibleby: builtin('num', (value, divisor) => leaves(value, divisor, 0)),
  escaped: test((value) => value instanceof Markup),
  even: test((value) => leaves(value, 2, 0)),
  false: test((value) => value === false),
  float: test(isFloat),
  in: builtin('seq', (value, container) => contains(container, value)),
  integer: test((value) => typeName(value) === 'int'),
  iterable: test(isIterable),
  lower: test((value) => isLower(toText(value))),
  mapping: test(isDict),
  none: test((value) => value === null),
  number: test(isNumeric),
  odd: test((value) => leaves(value, 2, 1)),
  sameas: builtin('other', isSameObject),
  sequence: test(isSequence),
  string: test((value) => textOf(value) !== undefined),
  true: test((value) => value === true),
  undefined: test((value) => value instanceof Undefined),
  upper: test((value) => isUpper(toText(value))),
  ...Object.fromEntries(
    (
      [
        ['==', 'eq', 'equalto'],
        ['!=', 'ne'],
        ['<', 'lt', 'lessthan'],
        ['<=', 'le'],
        ['>', 'gt', 'greaterthan'],
        ['>=', 'ge'],
      ] as const
    ).flatMap((names) => names.map((name) => [name, comparison(names[0])])),
  ),
};
