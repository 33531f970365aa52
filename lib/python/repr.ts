import { Float } from './data';
import { entriesOf } from './dicts';
import { floatText } from './floats';
import { scanned } from './letter-case';
import { charge } from './meter';
import { intText } from './numbers';
import { join, substitute } from './strings';
import { DictView, isList, Markup, Namespace, PyObject, Tuple, textOf, Undefined, type Value } from './values';

export const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/u;
const ESCAPED = new RegExp(`['\\\\]|${UNPRINTABLE.source}`, 'gu');
const SHORT_ESCAPES = new Map(Object.entries({ '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' }));

export function hexEscape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}

function quote(text: string): string {
  const mark = scanned(text).includes("'") && !text.includes('"') ? '"' : "'";
  const body = substitute(text, ESCAPED, ([character]) => {
    if (character === "'") return mark === "'" ? "\\'" : character;
    return SHORT_ESCAPES.get(character) ?? hexEscape(character);
  });
  return mark + body + mark;
}

/** `open` holds the namespaces being printed, which are the only values that can contain themselves. */
export function repr(value: Value, open: readonly Namespace[] = []): string {
  charge(2);
  if (value === null) return 'None';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return Number.isInteger(value) ? intText(value) : floatText(value);
  if (typeof value === 'bigint') return intText(value);
  if (value instanceof Float) return floatText(value.value);
  const list = (items: readonly Value[]) =>
    join(
      items.map((item) => repr(item, open)),
      ', ',
    );
  charge(4 + open.length);
  if (isList(value)) return `[${list(value)}]`;
  if (value instanceof Tuple) return `(${list(value.items)}${value.items.length === 1 ? ',' : ''})`;
  if (value instanceof DictView) return `${value.typeName}([${list(value.items)}])`;
  if (value instanceof Markup) return `Markup(${quote(value.text)})`;
  if (value instanceof Namespace)
    return `<Namespace ${open.includes(value) ? '{...}' : repr(value.fields, [...open, value])}>`;
  if (value instanceof PyObject) return value.repr();
  return `{${join(
    entriesOf(value).map(([key, item]) => `${repr(key, open)}: ${repr(item, open)}`),
    ', ',
  )}}`;
}

/** Python's `str`. */
export function toText(value: Value): string {
  return textOf(value) ?? (value instanceof Undefined ? '' : repr(value));
}

/** `conversion` is the `s`, `r` or `a` of a format string. */
export function convert(value: Value, conversion: string): string {
  if (conversion === 's') return toText(value);
  return conversion === 'r'
    ? repr(value)
    : substitute(repr(value), /[^\0-\x7f]/gu, ([character]) => hexEscape(character));
}
