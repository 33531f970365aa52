import { getItem } from '../../python/attributes';
import { truthy } from '../../python/compare';
import { lower } from '../../python/letter-case';
import { charge, chargeScan } from '../../python/meter';
import { toText } from '../../python/repr';
import { split } from '../../python/search';
import { textOf, Undefined, type Value } from '../../python/values';

export type Selector = (item: Value) => Value;

/** Follows the `attribute` argument of a filter, such as `'function.name'` or `0`. None selects the item itself. */
export function selector(attribute: Value, fallback: Value = null): Selector {
  if (attribute === null) return (item) => item;
  const text = textOf(attribute);
  const path =
    text === undefined ? [attribute] : split(text, '.', -1).map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  return (item) => {
    charge(2 * path.length);
    return path.reduce<Value>((owner, key) => {
      const found = getItem(owner, key);
      return fallback !== null && found instanceof Undefined ? fallback : found;
    }, item);
  };
}

/** What a filter compares items by. */
export function sortKey(attribute: Value, caseSensitive: Value, fallback: Value = null): Selector {
  const select = selector(attribute, fallback);
  if (truthy(caseSensitive)) return select;
  return (item) => {
    const key = select(item);
    const text = textOf(key);
    return text === undefined ? key : lower(text);
  };
}

/** For a filter, test or attribute that is named by a value while the template runs. */
export function nameOf(value: Value): string {
  const name = toText(value);
  chargeScan(name);
  return name;
}
