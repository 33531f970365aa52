import { DICT_METHODS, LIST_METHODS, SEQUENCE_METHODS } from './collection-methods';
import { getEntry, getField, isHashable } from './dicts';
import { fail, unsupported } from './errors';
import { chargeScan } from './meter';
import { intOf, isNumeric } from './numbers';
import type { Builtin } from './signature';
import { itemAt } from './slices';
import { markupMethods, stringMethods } from './string-methods';
import {
  Callable,
  isDict,
  isList,
  Markup,
  PyObject,
  Range,
  Tuple,
  textOf,
  typeName,
  Undefined,
  type Value,
} from './values';

const STRING_METHODS = stringMethods({ getAttribute, getItem });
const MARKUP_METHODS = markupMethods({ getAttribute, getItem });

const words = (list: string) => new Set(list.split(' '));

/** What a dict has and the sandbox hides. As in Python, these names win over its keys after a dot. */
const HIDDEN_DICT_ATTRIBUTES = new Set([
  ...words('clear pop popitem setdefault update'),
  ...[
    ...words('class class_getitem contains delattr delitem dir doc eq format ge getattribute getitem getstate gt hash'),
    ...words('init init_subclass ior iter le len lt ne new or reduce reduce_ex repr reversed ror setattr setitem'),
    ...words('sizeof str subclasshook'),
  ].map((name) => `__${name}__`),
]);
const HIDDEN_LIST_ATTRIBUTES = words('append clear extend insert pop remove reverse sort');
const NUMBER_ATTRIBUTES = words(
  'as_integer_ratio bit_count bit_length conjugate denominator from_bytes fromhex hex imag is_integer numerator real to_bytes',
);

function bind<Self>(self: Self, method: Builtin<Self> | undefined): Callable | undefined {
  return method && new Callable((args, keywords) => method(self, args, keywords));
}

const hidden = (value: Value, name: string) =>
  new Undefined(`Access to attribute '${name}' of '${typeName(value)}' object is unsafe`);

/** Python's `getattr` inside the immutable sandbox, and `undefined` if there is no such attribute. */
export function ownAttribute(value: Value, name: string): Value | undefined {
  if (typeof value === 'string') return bind(value, STRING_METHODS.get(name));
  if (value instanceof PyObject) {
    if (value instanceof Markup) return bind(value.text, MARKUP_METHODS.get(name));
    const own = value.attribute(name);
    return own === undefined && (value instanceof Tuple || value instanceof Range)
      ? bind(value, SEQUENCE_METHODS.get(name))
      : own;
  }
  if (isList(value))
    return HIDDEN_LIST_ATTRIBUTES.has(name) ? hidden(value, name) : bind(value, LIST_METHODS.get(name));
  if (isDict(value))
    return HIDDEN_DICT_ATTRIBUTES.has(name) ? hidden(value, name) : bind(value, DICT_METHODS.get(name));
  return isNumeric(value) && NUMBER_ATTRIBUTES.has(name) ? unsupported(`the '${name}' of a number`) : undefined;
}

const isPlainObject = (value: Value): value is Record<string, Value> =>
  typeof value === 'object' && value !== null && value.constructor === Object;

/** `value.name`: an attribute if there is one, else an item. */
export class Attribute {
  private readonly missing: Undefined;
  private readonly readsKey: boolean;
  private readonly isOwnOrAbsent: boolean;

  constructor(private readonly name: string) {
    this.missing = new Undefined(`The object has no attribute '${name}'`);
    this.readsKey = !DICT_METHODS.has(name) && !HIDDEN_DICT_ATTRIBUTES.has(name);
    this.isOwnOrAbsent = this.readsKey && !(name in Object.prototype);
  }

  of(value: Value): Value {
    // A message's field is most of what a template reads, and the general way takes four times as long.
    const found = this.isOwnOrAbsent && isPlainObject(value) ? value[this.name] : this.ofAny(value);
    return found === undefined ? this.missing : found;
  }

  private ofAny(value: Value) {
    return this.readsKey && isDict(value) ? getField(value, this.name) : ownAttribute(value, this.name);
  }
}

export function getAttribute(value: Value, name: string): Value {
  return new Attribute(name).of(value);
}

/** `value[key]`: an item if there is one, else an attribute. */
export function getItem(value: Value, key: Value): Value {
  if (typeof key === 'number' && isList(value) && value[key] !== undefined) return value[key];
  const name = textOf(key);
  let found: Value | undefined;
  if (isDict(value)) found = name !== undefined || isHashable(key) ? getEntry(value, key) : undefined;
  else if (value instanceof Undefined) fail(value.reason);
  else if (intOf(key) !== undefined) found = itemAt(value, Number(key));
  if (found !== undefined) return found;
  if (name === undefined) return new Undefined(`The ${typeName(value)} has no such element`);
  chargeScan(name);
  found = ownAttribute(value, name);
  return found === undefined ? new Undefined(`The object has no attribute '${name}'`) : found;
}
