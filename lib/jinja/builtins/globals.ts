import { fromKeys } from '../../python/collection-methods';
import { dictOf, entriesOf } from '../../python/dicts';
import { fail, unsupported } from '../../python/errors';
import { toList, unpack } from '../../python/iteration';
import { expectInt } from '../../python/numbers';
import { toText } from '../../python/repr';
import { type Builtin, builtin, tableOf, withoutKeywords } from '../../python/signature';
import { strftime } from '../../python/strftime';
import {
  Callable,
  expectText,
  isDict,
  Namespace,
  PyObject,
  Range,
  Tuple,
  Undefined,
  type Value,
} from '../../python/values';

/** The limit of Jinja2's sandbox. */
const MAX_RANGE = 100_000;

const callable = (run: Builtin<null>, attributes?: Record<string, Value>) =>
  new Callable((args, keywords) => run(null, args, keywords), attributes && tableOf(attributes));

function makeRange(_: null, first: Value, second?: Value, third: Value = 1): Range {
  const [start, stop, step] = (second === undefined ? [0, first, 1] : [first, second, third]).map(expectInt);
  if (![start, stop, step, stop - start].every(Number.isSafeInteger)) unsupported('a range beyond 2 ** 53');
  const range = new Range(start, stop, step || fail('The step of a range cannot be zero'));
  return range.size() > MAX_RANGE ? fail(`A range cannot have more than ${MAX_RANGE} items`) : range;
}

const makeDict = (...[, args, keywords]: Parameters<Builtin<null>>) => {
  if (args.length > 1) fail(`Expected at most 1 positional argument, got ${args.length}`);
  const [source = []] = args;
  if (source instanceof Undefined) fail(source.reason);
  const entries = isDict(source) ? entriesOf(source) : toList(source).map((pair) => unpack(pair, 2));
  return dictOf([...entries, ...(keywords ?? [])]);
};

const makeNamespace: Builtin<null> = (...call) => {
  const namespace = new Namespace();
  for (const [name, value] of makeDict(...call)) namespace.set(name, value);
  return namespace;
};

function makeJoiner(_: null, separator: Value = ', '): Callable {
  let calls = 0;
  return callable(builtin('', () => (calls++ > 0 ? separator : '')));
}

class Cycler extends PyObject {
  readonly typeName = 'Cycler';
  private position = 0;
  private readonly next = callable(
    builtin('', () => {
      const item = this.items[this.position];
      this.position = (this.position + 1) % this.items.length;
      return item;
    }),
  );
  private readonly reset = callable(
    builtin('', () => {
      this.position = 0;
      return null;
    }),
  );

  constructor(private readonly items: readonly Value[]) {
    super();
  }

  override attribute(name: string): Value | undefined {
    if (name === 'next' || name === 'reset') return this[name];
    if (name === 'current') return this.items[this.position];
    if (name === 'items') return new Tuple(this.items);
    return name === 'pos' ? this.position : undefined;
  }
}

export const JINJA_GLOBALS = tableOf<Value>({
  cycler: callable(withoutKeywords((_, items) => (items.length > 0 ? new Cycler(items) : fail('Nothing to cycle')))),
  dict: callable(makeDict, { fromkeys: callable(fromKeys) }),
  joiner: callable(builtin('sep?', makeJoiner)),
  lipsum: callable(() => unsupported('lipsum')),
  namespace: callable(makeNamespace),
  range: callable(builtin('start stop? step? /', makeRange)),
  self: callable(() => unsupported('self')),
});

/** With those that transformers adds. */
export const GLOBALS: ReadonlyMap<string, Value> = new Map([
  ...JINJA_GLOBALS,
  ['raise_exception', callable(builtin('message', (_, message) => fail(toText(message))))],
  ['strftime_now', callable(builtin('format', (_, format) => strftime(expectText(format), new Date())))],
]);
