import { equals } from '../../python/compare';
import { fail, unsupported } from '../../python/errors';
import { charge } from '../../python/meter';
import { builtin, withoutKeywords } from '../../python/signature';
import { Callable, isList, type Keywords, PyObject, Undefined, type Value } from '../../python/values';

const NO_PREVIOUS = new Undefined('There is no previous item');
const NO_NEXT = new Undefined('There is no next item');

type Recurse = (items: Value) => string;
const callRecursively = builtin<Recurse>('iterable', (recurse, items) => recurse(items));

/** The `loop` variable. It reads a generator no further ahead than the template asks. */
export class Loop extends PyObject {
  readonly typeName = 'LoopContext';
  private index = -1;
  private readonly items: readonly Value[];
  private readMore?: () => boolean;
  private lastChanged?: readonly Value[];

  constructor(
    source: Iterable<Value>,
    private readonly depth: number,
    private readonly recurse?: Recurse,
  ) {
    super();
    this.items = isList(source) ? source : this.buffer(source[Symbol.iterator]());
  }

  private buffer(source: Iterator<Value>): Value[] {
    const items: Value[] = [];
    let isReading = false;
    this.readMore = () => {
      if (isReading) fail('A loop reads from itself');
      charge(2);
      isReading = true;
      const { done, value } = source.next();
      isReading = false;
      return !done && items.push(value) > 0;
    };
    return items;
  }

  private at(index: number): Value | undefined {
    while (index >= this.items.length) if (!this.readMore?.()) return undefined;
    return this.items[index];
  }

  advance(): Value | undefined {
    const item = this.at(this.index + 1);
    if (item !== undefined) this.index++;
    return item;
  }

  override size(): number {
    while (this.readMore?.());
    return this.items.length;
  }

  override iterate(): never {
    return unsupported("iterating over 'loop'");
  }

  override call(args: readonly Value[], keywords?: Keywords): Value {
    return callRecursively(this.recurse ?? fail("Only a loop marked 'recursive' can be called"), args, keywords);
  }

  override repr(): string {
    return `<LoopContext ${this.index + 1}/${this.size()}>`;
  }

  override attribute(name: string): Value | undefined {
    switch (name) {
      case 'index0':
        return this.index;
      case 'index':
        return this.index + 1;
      case 'first':
        return this.index === 0;
      case 'last':
        return this.at(this.index + 1) === undefined;
      case 'length':
        return this.size();
      case 'revindex':
        return this.size() - this.index;
      case 'revindex0':
        return this.size() - this.index - 1;
      case 'previtem':
        return this.index === 0 ? NO_PREVIOUS : this.items[this.index - 1];
      case 'nextitem':
        return this.at(this.index + 1) === undefined ? NO_NEXT : this.items[this.index + 1];
      case 'depth':
        return this.depth + 1;
      case 'depth0':
        return this.depth;
      case 'cycle':
        return this.method((values) =>
          values.length > 0 ? values[this.index % values.length] : fail('Nothing to cycle'),
        );
      case 'changed':
        return this.method((values) => this.changed(values));
    }
    return undefined;
  }

  private method(run: (args: readonly Value[]) => Value): Callable {
    return new Callable((args, keywords) => withoutKeywords(() => run(args))(null, args, keywords));
  }

  private changed(values: readonly Value[]): boolean {
    const isChanged = !this.lastChanged || !equals(this.lastChanged, values);
    this.lastChanged = values;
    return isChanged;
  }
}
