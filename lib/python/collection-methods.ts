import { sameItem } from './compare';
import { dictOf, entriesOf, getEntry, itemsOf, keysOf } from './dicts';
import { fail } from './errors';
import { toList } from './iteration';
import { type Builtin, builtin, tableOf } from './signature';
import { positions } from './slices';
import { type Dict, DictView, type Value } from './values';

export const fromKeys = builtin('iterable value? /', (_, keys, value = null) =>
  dictOf(toList(keys).map((key) => [key, value])),
);

export const DICT_METHODS = tableOf<Builtin<Dict>>({
  copy: builtin('', (dict) => dictOf(entriesOf(dict))),
  fromkeys: fromKeys,
  get: builtin('key default? /', (dict, key, fallback = null) => {
    const value = getEntry(dict, key);
    return value === undefined ? fallback : value;
  }),
  items: builtin('', (dict) => new DictView('dict_items', itemsOf(dict))),
  keys: builtin('', (dict) => new DictView('dict_keys', keysOf(dict))),
  values: builtin(
    '',
    (dict) =>
      new DictView(
        'dict_values',
        entriesOf(dict).map(([, value]) => value),
      ),
  ),
});

export const SEQUENCE_METHODS = tableOf<Builtin>({
  count: builtin('value /', (items, value) => toList(items).filter((item) => sameItem(item, value)).length),
  index: builtin('value start? stop? /', (sequence, value, from = 0, to = Number.MAX_SAFE_INTEGER) => {
    if (from === null || to === null) fail('The bounds of index must be integers');
    const items = toList(sequence);
    const { start, stop } = positions(items.length, [from, to]);
    const index = items.slice(start, stop).findIndex((item) => sameItem(item, value));
    return index < 0 ? fail('The value is not in the sequence') : start + index;
  }),
});

export const LIST_METHODS: ReadonlyMap<string, Builtin> = new Map([
  ...SEQUENCE_METHODS,
  ['copy', builtin<Value>('', (items) => [...toList(items)])],
]);
