import { LONGEST_HASHED_STRING } from '../history/v8-strings';
import { fail, unsupported } from './errors';
import { charge, chargeScan } from './meter';
import { intOf, isNumeric, toBigInt, toDouble } from './numbers';
import {
  type Dict,
  DictView,
  isDict,
  isFloat,
  isList,
  Markup,
  Range,
  Tuple,
  textOf,
  typeName,
  Undefined,
  type Value,
} from './values';

/** V8 has to sort the keys of a larger object each time that it lists them. */
const LARGEST_FAST_OBJECT = 127;

/** `instanceof` would miss a Map of another realm. No data holds a function, so a method gives it away. */
const isMap = (dict: Dict): dict is ReadonlyMap<Value, Value> => typeof dict.get === 'function';

export function keysOf(dict: Dict): Value[] {
  const keys = isMap(dict) ? [...dict.keys()] : Object.keys(dict);
  charge(1 + keys.length * (keys.length > LARGEST_FAST_OBJECT ? 8 : 1));
  return keys;
}

export const sizeOf = (dict: Dict): number => (isMap(dict) ? dict.size : keysOf(dict).length);

export function entriesOf(dict: Dict): [Value, Value][] {
  return keysOf(dict).map((key) => [key, (isMap(dict) ? dict.get(key) : dict[key as string]) as Value]);
}

export const itemsOf = (dict: Dict): Tuple[] => entriesOf(dict).map((entry) => new Tuple(entry));

export function getField(dict: Dict, name: string): Value | undefined {
  if (isMap(dict)) return dict.get(name);
  return Object.hasOwn(dict, name) ? dict[name] : undefined;
}

export function isHashable(value: Value): boolean {
  charge(1);
  if (value instanceof Tuple) return value.items.every(isHashable);
  return !(isList(value) || isDict(value) || (value instanceof DictView && value.typeName !== 'dict_values'));
}

/** The same for keys that Python takes as the same, such as `1`, `1.0` and `True`. */
export function hashOf(key: Value): string {
  charge(3);
  const text = textOf(key);
  if (text !== undefined) {
    chargeScan(text);
    return `${text.length}'${text}`;
  }
  if (isNumeric(key)) {
    const int = isFloat(key) ? toDouble(key) : intOf(key);
    if (typeof int === 'number' && (Number.isSafeInteger(int) || !Number.isInteger(int))) return String(int);
    return String(toBigInt(int ?? 0));
  }
  if (key instanceof Tuple) return `(${key.items.reduce<string>((hash, item) => `${hash}${hashOf(item)},`, '')})`;
  if (key === null || key instanceof Undefined) return typeName(key);
  if (key instanceof Range || isHashable(key)) unsupported(`a ${typeName(key)} as a key`);
  return fail(`Unhashable type: '${typeName(key)}'`);
}

export function chargeLookup(key: string, entries: number): void {
  charge((key.length >> 3) * (key.length > LONGEST_HASHED_STRING ? 1 + entries : 1));
}

/** The key under which a Map holds, or would hold, this one. */
function storedKey(map: ReadonlyMap<Value, Value>, key: Value): Value {
  const text = textOf(key);
  if (text !== undefined) {
    chargeLookup(text, map.size);
    return text;
  }
  const hash = hashOf(key);
  if (map.has(key)) return key;
  const found = keysOf(map).find((other) => typeof other !== 'string' && hashOf(other) === hash);
  return found === undefined ? key : found;
}

export function getEntry(dict: Dict, key: Value): Value | undefined {
  if (isMap(dict)) return dict.get(storedKey(dict, key));
  const name = textOf(key);
  if (name === undefined) return void hashOf(key);
  chargeScan(name);
  return getField(dict, name);
}

export function dictOf(entries: Iterable<readonly Value[]>): Map<Value, Value> {
  const dict = new Map<Value, Value>();
  charge(3);
  for (const [key, value] of entries) {
    if (key instanceof Markup) unsupported('markup as the key of a dict');
    charge(3);
    dict.set(storedKey(dict, key), value);
  }
  return dict;
}
