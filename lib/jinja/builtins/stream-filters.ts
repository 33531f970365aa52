import { equals, order, truthy } from '../../python/compare';
import { chargeLookup, hashOf, itemsOf } from '../../python/dicts';
import { fail } from '../../python/errors';
import { concatLists, iterate, repeatList, toList } from '../../python/iteration';
import { charge } from '../../python/meter';
import { expectInt } from '../../python/numbers';
import { type Builtin, builtin } from '../../python/signature';
import { type Keywords, Stream, Undefined, type Value } from '../../python/values';
import { type Selector, selector, sortKey } from './selectors';
import { expectDict } from './sequence-filters';

// As in Jinja2, these filters do nothing, and fail on nothing, until their result is read.

const streaming = (signature: string, produce: (value: Value, ...args: Value[]) => Generator<Value>) =>
  builtin(signature, (...args) => new Stream(produce(...args)));

/** Some of these filters call others by name, so the registry that holds them all hands them its lookup. */
type LookUp = (kind: 'filter' | 'test', name: Value) => Builtin;

function applyByName(
  lookUp: LookUp,
  kind: 'filter' | 'test',
  [name, ...args]: readonly Value[],
  keywords?: Keywords,
): Selector {
  return (item) => {
    charge(3 + args.length + 2 * (keywords?.size ?? 0));
    return lookUp(kind, name)(item, args, keywords);
  };
}

function mapper(lookUp: LookUp, args: readonly Value[], keywords?: Keywords): Selector {
  if (args.length > 0) return applyByName(lookUp, 'filter', args, keywords);
  if (!keywords?.has('attribute')) fail('map needs a filter or an attribute');
  if (keywords.size > (keywords.has('default') ? 2 : 1)) fail("map with an attribute takes only 'default'");
  return selector(keywords.get('attribute') ?? null, keywords.get('default'));
}

function* map(lookUp: LookUp, value: Value, args: readonly Value[], keywords?: Keywords): Generator<Value> {
  if (!truthy(value)) return;
  const transform = mapper(lookUp, args, keywords);
  for (const item of iterate(value)) yield transform(item);
}

function selecting(lookUp: LookUp, keep: boolean, byAttribute: boolean): Builtin {
  function* select(value: Value, args: readonly Value[], keywords?: Keywords): Generator<Value> {
    if (!truthy(value)) return;
    if (byAttribute && args.length === 0) fail('Missing the name of the attribute');
    const subjectOf = selector(byAttribute ? args[0] : null);
    const testArgs = args.slice(byAttribute ? 1 : 0);
    const test = testArgs.length > 0 ? applyByName(lookUp, 'test', testArgs, keywords) : truthy;
    for (const item of iterate(value)) {
      if (truthy(test(subjectOf(item))) === keep) yield item;
    }
  }
  return (...call) => new Stream(select(...call));
}

function* unique(value: Value, caseSensitive: Value = false, attribute: Value = null): Generator<Value> {
  const keyOf = sortKey(attribute, caseSensitive);
  const seen = new Set<string>();
  for (const item of iterate(value)) {
    const hash = hashOf(keyOf(item));
    chargeLookup(hash, seen.size);
    if (seen.has(hash)) continue;
    seen.add(hash);
    yield item;
  }
}

function* batch(value: Value, size: Value, filler: Value = null): Generator<Value> {
  let row: Value[] = [];
  for (const item of iterate(value)) {
    if (equals(row.length, size)) {
      yield row;
      row = [];
    }
    row.push(item);
  }
  if (row.length === 0) return;
  const isShort = filler !== null && order(row.length, size) < 0;
  yield isShort ? concatLists(row, repeatList([filler], expectInt(size) - row.length)) : row;
}

function* columns(value: Value, slices: Value, filler: Value = null): Generator<Value> {
  const items = toList(value);
  const count = expectInt(slices) || fail('Division by zero');
  const longColumns = items.length % count;
  for (let index = 0, start = 0; index < count; index++) {
    charge(3);
    const end = start + Math.floor(items.length / count) + (index < longColumns ? 1 : 0);
    yield concatLists(items.slice(start, end), filler !== null && index >= longColumns ? [filler] : []);
    start = end;
  }
}

function* items(value: Value): Generator<Value> {
  if (!(value instanceof Undefined)) yield* itemsOf(expectDict(value));
}

export const streamFilters = (lookUp: LookUp): Record<string, Builtin> => ({
  batch: streaming('linecount fill_with?', batch),
  items: streaming('', items),
  map: (...call) => new Stream(map(lookUp, ...call)),
  reject: selecting(lookUp, false, false),
  rejectattr: selecting(lookUp, false, true),
  select: selecting(lookUp, true, false),
  selectattr: selecting(lookUp, true, true),
  slice: streaming('slices fill_with?', columns),
  unique: streaming('case_sensitive? attribute?', unique),
});
