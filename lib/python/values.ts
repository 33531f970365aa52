import { Float } from './data';
import { fail, unsupported } from './errors';
import { charge } from './meter';

/** `Data`, and what only a template can make. */
export type Value = null | boolean | number | bigint | Float | string | readonly Value[] | Dict | PyObject;
export type Dict = ReadonlyMap<Value, Value> | { readonly [key: string]: Value };
export type Keywords = ReadonlyMap<string, Value>;

/** A template sees nothing of these objects but what `attribute` hands out. */
export abstract class PyObject {
  abstract readonly typeName: string;

  size?(): number;
  iterate?(): Iterable<Value>;
  call?(args: readonly Value[], keywords?: Keywords): Value;

  attribute(_name: string): Value | undefined {
    return undefined;
  }

  /** Python's default holds a memory address. */
  repr(): string {
    return unsupported(`printing a ${this.typeName}`);
  }
}

export class Undefined extends PyObject {
  readonly typeName = 'Undefined';

  constructor(readonly reason: string) {
    super();
  }

  override size(): number {
    return 0;
  }

  override iterate(): Iterable<Value> {
    return [];
  }

  override call(): never {
    return fail(this.reason);
  }

  override attribute(): never {
    return fail(this.reason);
  }

  override repr(): string {
    return 'Undefined';
  }
}

/** A string that escapes the plain strings which are added to it. */
export class Markup extends PyObject {
  readonly typeName = 'Markup';

  constructor(readonly text: string) {
    super();
  }
}

export abstract class Collection extends PyObject {
  constructor(readonly items: readonly Value[]) {
    super();
  }

  override size(): number {
    return this.items.length;
  }

  override iterate(): Iterable<Value> {
    return this.items;
  }
}

export class Tuple extends Collection {
  readonly typeName = 'tuple';
}

export class DictView extends Collection {
  constructor(
    readonly typeName: 'dict_keys' | 'dict_values' | 'dict_items',
    items: readonly Value[],
  ) {
    super(items);
  }
}

export class Range extends PyObject {
  readonly typeName = 'range';

  constructor(
    readonly start: number,
    readonly stop: number,
    readonly step: number,
  ) {
    super();
  }

  override size(): number {
    return Math.max(0, Math.ceil((this.stop - this.start) / this.step));
  }

  at(index: number): number {
    return this.start + index * this.step;
  }

  override *iterate(): Iterable<Value> {
    for (let index = 0, size = this.size(); index < size; index++) {
      charge(1);
      yield this.at(index);
    }
  }

  override attribute(name: string): Value | undefined {
    return name === 'start' || name === 'stop' || name === 'step' ? this[name] : undefined;
  }

  override repr(): string {
    return `range(${this.start}, ${this.stop}${this.step === 1 ? '' : `, ${this.step}`})`;
  }
}

/** A Python generator: always true, without a length, and empty once it has been read. */
export class Stream extends PyObject {
  readonly typeName = 'generator';
  private running = false;

  constructor(private readonly source: Iterator<Value>) {
    super();
    charge(10);
  }

  override iterate(): Iterable<Value> {
    const next = () => {
      if (this.running) fail('A generator reads from itself');
      charge(3);
      this.running = true;
      const result = this.source.next();
      this.running = false;
      return result;
    };
    // It has no `return`, so a reader that stops early leaves the rest for the next one.
    return { [Symbol.iterator]: () => ({ next }) };
  }
}

export class Namespace extends PyObject {
  readonly typeName = 'Namespace';
  readonly fields = new Map<Value, Value>();

  set(name: Value, value: Value): void {
    if (typeof name === 'string' && name[0] === '_') fail(`A namespace cannot store '${name}': remove the underscore`);
    this.fields.set(name, value);
  }

  override attribute(name: string): Value | undefined {
    return this.fields.get(name);
  }
}

export class Callable extends PyObject {
  readonly typeName = 'function';

  constructor(
    override readonly call: (args: readonly Value[], keywords?: Keywords) => Value,
    private readonly attributes?: ReadonlyMap<string, Value>,
  ) {
    super();
  }

  override attribute(name: string): Value | undefined {
    return this.attributes?.get(name);
  }
}

export const isList = Array.isArray as (value: unknown) => value is readonly Value[];

export function isDict(value: Value): value is Dict {
  return (
    typeof value === 'object' &&
    value !== null &&
    !(isList(value) || value instanceof PyObject || value instanceof Float)
  );
}

export const isFloat = (value: Value): boolean =>
  typeof value === 'number' ? !Number.isInteger(value) : value instanceof Float;

export function textOf(value: Value): string | undefined {
  if (typeof value === 'string') return value;
  return value instanceof Markup ? value.text : undefined;
}

/** Keeps the result of an operation on markup as markup. */
export const sameKind = (original: Value, text: string): string | Markup =>
  original instanceof Markup ? new Markup(text) : text;

export function typeName(value: Value): string {
  if (value === null) return 'NoneType';
  if (value instanceof PyObject) return value.typeName;
  if (isFloat(value)) return 'float';
  if (typeof value === 'object') return isList(value) ? 'list' : 'dict';
  if (typeof value === 'string') return 'str';
  return typeof value === 'boolean' ? 'bool' : 'int';
}

/** Fails with the reason that an operand is undefined, if one is, as that says more than its type. */
export function failOn(operands: Value[], message: string): never {
  return fail(operands.find((operand) => operand instanceof Undefined)?.reason ?? message);
}

export const expectText = (value: Value): string =>
  textOf(value) ?? failOn([value], `Expected a string, got ${typeName(value)}`);
