import { equals, order, sameItem, sortBy } from '../../python/compare';
import { itemsOf } from '../../python/dicts';
import { fail } from '../../python/errors';
import { iterate, lengthOf, toList } from '../../python/iteration';
import { expectInt } from '../../python/numbers';
import { OPERATORS } from '../../python/operators';
import { toText } from '../../python/repr';
import { split } from '../../python/search';
import { type Builtin, builtin } from '../../python/signature';
import { itemAt, slice } from '../../python/slices';
import { join } from '../../python/strings';
import {
  type Dict,
  failOn,
  isDict,
  isList,
  Stream,
  Tuple,
  textOf,
  typeName,
  Undefined,
  type Value,
} from '../../python/values';
import { selector, sortKey } from './selectors';

const EMPTY = new Undefined('The sequence was empty');

class Group extends Tuple {
  override attribute(name: string): Value | undefined {
    return this.items[['grouper', 'list'].indexOf(name)];
  }
}

export const expectDict = (value: Value): Dict =>
  isDict(value) ? value : failOn([value], `Expected a mapping, got ${typeName(value)}`);

const orEmpty = (item: Value | undefined): Value => (item === undefined ? EMPTY : item);

function last(value: Value): Value {
  if (value instanceof Stream) fail('A generator has no last item: apply the list filter first');
  return orEmpty(isList(value) || textOf(value) !== undefined ? itemAt(value, -1) : toList(value).at(-1));
}

function first(value: Value): Value {
  const text = textOf(value);
  if (text !== undefined) return orEmpty(itemAt(text, 0));
  const [item] = iterate(value);
  return orEmpty(item);
}

function reverse(value: Value): Value {
  if (textOf(value) !== undefined) return slice(value, [null, null, -1]);
  const items = toList(value).toReversed();
  return value instanceof Stream ? items : new Stream(items.values());
}

function sort(value: Value, descending: Value = false, caseSensitive: Value = false, attribute: Value = null): Value {
  const names = textOf(attribute);
  const keys = (names === undefined ? [attribute] : split(names, ',', -1)).map((name) => sortKey(name, caseSensitive));
  return sortBy(toList(value), (item) => keys.map((key) => key(item)), expectInt(descending) !== 0);
}

function sortDict(value: Value, caseSensitive: Value = false, by: Value = 'key', descending: Value = false): Value {
  const position = ['key', 'value'].findIndex((name) => equals(by, name));
  if (position < 0) fail("dictsort sorts by 'key' or by 'value'");
  return sortBy(itemsOf(expectDict(value)), sortKey(position, caseSensitive), expectInt(descending) !== 0);
}

function groupBy(value: Value, attribute: Value, fallback: Value = null, caseSensitive: Value = false): Value {
  const keyOf = sortKey(attribute, caseSensitive, fallback);
  const labelOf = selector(attribute, fallback);
  const groups: Value[][] = [];
  for (const item of sortBy(toList(value), keyOf)) {
    const group = groups.at(-1);
    if (group && sameItem(keyOf(group[0]), keyOf(item))) group.push(item);
    else groups.push([item]);
  }
  return groups.map((group) => new Group([labelOf(group[0]), group]));
}

const extreme = (direction: 1 | -1) =>
  builtin('case_sensitive? attribute?', (value, caseSensitive = false, attribute = null) => {
    const keyOf = sortKey(attribute, caseSensitive);
    let best: { item: Value; key: Value } | undefined;
    for (const item of toList(value)) {
      const key = keyOf(item);
      if (!best || order(key, best.key) * direction > 0) best = { item, key };
    }
    return orEmpty(best?.item);
  });

function sum(value: Value, attribute: Value = null, start: Value = 0): Value {
  if (textOf(start) !== undefined) fail('Strings cannot be summed: use the join filter');
  const items = toList(value).map(selector(attribute));
  return items.reduce((total, item) => OPERATORS['+'](total, item), start);
}

function random(value: Value): Value {
  const length = lengthOf(value);
  if (length === 0) return EMPTY;
  const item = itemAt(value, Math.floor(Math.random() * length));
  return item === undefined ? fail(`Cannot choose from a ${typeName(value)}`) : item;
}

export const SEQUENCE_FILTERS: Record<string, Builtin> = {
  count: builtin('', lengthOf),
  dictsort: builtin('case_sensitive? by? reverse?', sortDict),
  first: builtin('', first),
  groupby: builtin('attribute default? case_sensitive?', groupBy),
  join: builtin('d? attribute?', (value, separator = '', attribute = null) =>
    join(toList(value).map(selector(attribute)).map(toText), toText(separator)),
  ),
  last: builtin('', last),
  length: builtin('', lengthOf),
  list: builtin('', (value) => [...toList(value)]),
  max: extreme(1),
  min: extreme(-1),
  random: builtin('', random),
  reverse: builtin('', reverse),
  sort: builtin('reverse? case_sensitive? attribute?', sort),
  sum: builtin('attribute? start?', sum),
};
