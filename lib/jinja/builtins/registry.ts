import { getEntry } from '../../python/dicts';
import { fail } from '../../python/errors';
import { charge } from '../../python/meter';
import { type Builtin, builtin } from '../../python/signature';
import { isList, textOf, type Value } from '../../python/values';
import { NUMBER_FILTERS } from './number-filters';
import { nameOf } from './selectors';
import { SEQUENCE_FILTERS } from './sequence-filters';
import { streamFilters } from './stream-filters';
import { TESTS } from './tests';
import { TEXT_FILTERS } from './text-filters';
import { VALUE_FILTERS } from './value-filters';

export type BuiltinKind = 'filter' | 'test';

/**
 * Templates call these in loops, on whole chats. They read no more of their subject than they are charged for by the
 * Python operations that they use.
 */
const GLANCING = {
  filter: ['attr', 'count', 'd', 'default', 'first', 'last', 'length', 'random', 'safe', 'string', 'trim'],
  test: [
    'defined',
    'undefined',
    'none',
    'true',
    'false',
    'boolean',
    'string',
    'mapping',
    'iterable',
    'sequence',
    'number',
  ],
};

const stepsToRead = (value: Value) => (isList(value) ? value.length : (textOf(value)?.length ?? 0) >> 4);

/** Every filter and test pays here for one pass over its subject and its result, so a new one cannot forget to. */
function charged(run: Builtin): Builtin {
  return (subject, args, keywords) => {
    charge(1 + stepsToRead(subject));
    const result = run(subject, args, keywords);
    charge(stepsToRead(result));
    return result;
  };
}

function register(kind: BuiltinKind, builtins: Record<string, Builtin>): ReadonlyMap<string, Builtin> {
  return new Map(
    Object.entries(builtins).map(([name, run]) => [name, GLANCING[kind].includes(name) ? run : charged(run)]),
  );
}

const isNameOf = (kind: BuiltinKind) =>
  builtin('', (name) => getEntry(BUILTINS[kind] as ReadonlyMap<Value, never>, name) !== undefined);

export const BUILTINS: Record<BuiltinKind, ReadonlyMap<string, Builtin>> = {
  filter: register('filter', {
    ...NUMBER_FILTERS,
    ...SEQUENCE_FILTERS,
    ...streamFilters((kind, name) => lookUp(kind, nameOf(name))),
    ...TEXT_FILTERS,
    ...VALUE_FILTERS,
  }),
  test: register('test', { ...TESTS, filter: isNameOf('filter'), test: isNameOf('test') }),
};

export function lookUp(kind: BuiltinKind, name: string): Builtin {
  return BUILTINS[kind].get(name) ?? fail(`No ${kind} named '${name}'`);
}
