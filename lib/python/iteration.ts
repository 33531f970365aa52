import { keysOf, sizeOf } from './dicts';
import { fail } from './errors';
import { charge, reserveList } from './meter';
import { codePointLength, codePoints } from './strings';
import { isDict, isList, PyObject, textOf, typeName, type Value } from './values';

export function isIterable(value: Value): boolean {
  return (
    textOf(value) !== undefined || isList(value) || isDict(value) || (value instanceof PyObject && !!value.iterate)
  );
}

/** Whoever reads the items pays for them. */
export function iterate(value: Value): Iterable<Value> {
  if (isList(value)) return value;
  if (value instanceof PyObject && value.iterate) return value.iterate();
  if (isDict(value)) return keysOf(value);
  return codePoints(textOf(value) ?? fail(`'${typeName(value)}' object is not iterable`));
}

export function toList(value: Value): readonly Value[] {
  const items = iterate(value);
  const list = isList(items) ? items : [...items];
  charge(1 + list.length);
  return list;
}

export function unpack(value: Value, count: number): readonly Value[] {
  const items = toList(value);
  return items.length === count ? items : fail(`Expected ${count} values to unpack, got ${items.length}`);
}

export function lengthOf(value: Value): number {
  if (isList(value)) return value.length;
  if (value instanceof PyObject && value.size) return value.size();
  if (isDict(value)) return sizeOf(value);
  return codePointLength(textOf(value) ?? fail(`Object of type '${typeName(value)}' has no length`));
}

export function concatLists(left: readonly Value[], right: readonly Value[]): Value[] {
  reserveList(left.length + right.length);
  return left.concat(right);
}

export function repeatList(items: readonly Value[], count: number): Value[] {
  const length = items.length * Math.max(0, count);
  reserveList(length);
  const repeated = new Array<Value>(length);
  for (let index = 0; index < length; index++) repeated[index] = items[index % items.length];
  return repeated;
}
