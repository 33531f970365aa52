import { Float } from './data';
import { entriesOf, getEntry, hashOf, sizeOf } from './dicts';
import { unsupported } from './errors';
import { iterate, toList } from './iteration';
import { charge, chargeRead } from './meter';
import { compareNumbers, isNumeric } from './numbers';
import { find } from './search';
import { compareText } from './strings';
import {
  DictView,
  expectText,
  failOn,
  isDict,
  isList,
  Markup,
  PyObject,
  Range,
  Tuple,
  textOf,
  typeName,
  Undefined,
  type Value,
} from './values';

export function truthy(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (typeof value === 'string') return value.length > 0;
  if (typeof value !== 'object') return value !== 0 && value !== 0n;
  if (value === null) return false;
  if (isList(value)) return value.length > 0;
  if (value instanceof PyObject) return value instanceof Markup ? value.text.length > 0 : value.size?.() !== 0;
  return value instanceof Float ? value.value !== 0 : sizeOf(value) > 0;
}

const isSetLike = (value: Value): value is DictView => value instanceof DictView && value.typeName !== 'dict_values';

/** Inside a container, Python takes an object as equal to itself, even if it is NaN. */
export function sameItem(left: Value, right: Value): boolean {
  charge(1);
  return (typeof left !== 'string' && typeof left !== 'bigint' && Object.is(left, right)) || equals(left, right);
}

const sameItems = (left: readonly Value[], right: readonly Value[]): boolean =>
  left.length === right.length && left.every((item, index) => sameItem(item, right[index]));

export function equals(left: Value, right: Value): boolean {
  if (typeof left === 'number' && typeof right === 'number') return left === right;
  const text = textOf(left);
  if (text !== undefined) {
    const other = textOf(right);
    if (text.length !== other?.length) return false;
    chargeRead(text);
    return text === other;
  }
  if (isNumeric(left)) return isNumeric(right) && compareNumbers(left, right) === 0;
  if (left === right) return true;
  if (isList(left)) return isList(right) && sameItems(left, right);
  if (left instanceof Undefined) return right instanceof Undefined;
  if (left instanceof Tuple) return right instanceof Tuple && sameItems(left.items, right.items);
  if (left instanceof Range) return right instanceof Range && sameItems(toList(left), toList(right));
  if (isSetLike(left) && isSetLike(right)) {
    return left.size() === right.size() && left.items.every((item) => contains(right, item));
  }
  if (!isDict(left) || !isDict(right) || sizeOf(left) !== sizeOf(right)) return false;
  return entriesOf(left).every(([key, value]) => {
    const other = getEntry(right, key);
    return other !== undefined && sameItem(value, other);
  });
}

/** Negative, zero or positive, and NaN where a NaN decides. */
export function order(left: Value, right: Value): number {
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right);
  const text = textOf(left);
  const other = textOf(right);
  if (text !== undefined && other !== undefined) return compareText(text, other);
  if (left instanceof Tuple && right instanceof Tuple) return order(left.items, right.items);
  if (isList(left) && isList(right)) {
    const at = left.findIndex((item, index) => index >= right.length || !sameItem(item, right[index]));
    return at < 0 || at >= right.length ? left.length - right.length : order(left[at], right[at]);
  }
  if (isSetLike(left) && isSetLike(right)) unsupported('ordering the views of dicts');
  return failOn([left, right], `Cannot order '${typeName(left)}' and '${typeName(right)}'`);
}

export function contains(container: Value, item: Value): boolean {
  const text = textOf(container);
  if (text !== undefined) return find(text, expectText(item)) >= 0;
  if (isDict(container)) return getEntry(container, item) !== undefined;
  if (container instanceof DictView && container.typeName === 'dict_keys') hashOf(item);
  for (const candidate of iterate(container)) if (sameItem(candidate, item)) return true;
  return false;
}

export function sortBy<Item extends Value>(
  items: readonly Item[],
  keyOf: (item: Item) => Value,
  reverse = false,
): Item[] {
  charge(4 + 2 * items.length);
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  // Reversing twice keeps equal items in their first order, as Python does.
  if (reverse) keyed.reverse();
  keyed.sort((left, right) => {
    charge(2);
    return order(left.key, right.key);
  });
  if (reverse) keyed.reverse();
  return keyed.map(({ item }) => item);
}

export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in';

export const COMPARISONS: Record<ComparisonOperator, (left: Value, right: Value) => boolean> = {
  '==': equals,
  '!=': (left, right) => !equals(left, right),
  '<': (left, right) => order(left, right) < 0,
  '<=': (left, right) => order(left, right) <= 0,
  '>': (left, right) => order(left, right) > 0,
  '>=': (left, right) => order(left, right) >= 0,
  in: (left, right) => contains(right, left),
  'not in': (left, right) => !contains(right, left),
};
