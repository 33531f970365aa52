import { Derivation, isKept } from '../history/derive';
import { ownCopy } from '../history/v8-strings';
import { sortBy } from './compare';
import { entriesOf, itemsOf } from './dicts';
import { fail } from './errors';
import { charge, chargeScan, checkLength } from './meter';
import { isNumeric } from './numbers';
import { repr } from './repr';
import { concat, substitute } from './strings';
import { failOn, isDict, isList, Tuple, textOf, typeName, type Value } from './values';

export interface JsonStyle {
  asciiOnly: boolean;
  sortKeys: boolean;
  indent: string | null;
  itemSeparator: string;
  keySeparator: string;
}

const SPELLINGS = new Map(
  Object.entries({ None: 'null', True: 'true', False: 'false', nan: 'NaN', inf: 'Infinity', '-inf': '-Infinity' }),
);

const dumped = new Derivation<string>();

const NOT_PLAIN = /[^ !#-[\]-~]/;

function quote(text: string, asciiOnly: boolean): string {
  chargeScan(text);
  checkLength(text.length);
  // Tools are mostly short plain strings, for which JSON.stringify takes twice as long.
  if (!NOT_PLAIN.test(text)) return `"${text}"`;
  // JSON.stringify would escape a lone surrogate, which Python leaves as it is.
  const quoted = text.isWellFormed()
    ? JSON.stringify(text)
    : `"${substitute(text, /\P{Cs}+/gu, ([run]) => JSON.stringify(run).slice(1, -1))}"`;
  charge((quoted.length - text.length) >> 2);
  if (!asciiOnly) return quoted;
  return substitute(quoted, /[^ -~]/g, ([unit]) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function scalar(value: Value): string | undefined {
  if (value !== null && !isNumeric(value)) return undefined;
  const text = repr(value);
  return SPELLINGS.get(text) ?? text;
}

/** What `json.dumps` does without arguments. */
export const DEFAULT_STYLE: JsonStyle = {
  asciiOnly: true,
  sortKeys: false,
  indent: null,
  itemSeparator: ', ',
  keySeparator: ': ',
};

/** With `ensure_ascii=False`. */
export const UNICODE_STYLE: JsonStyle = { ...DEFAULT_STYLE, asciiOnly: false };

/** Python's `json.dumps`. */
export function dumps(root: Value, style = DEFAULT_STYLE): string {
  if (!isDict(root) || !isKept(root)) return dumpAnew(root, style);
  // An agent's tools are the same in every turn.
  const variant = style === DEFAULT_STYLE || style === UNICODE_STYLE ? style : JSON.stringify(style);
  return dumped.of(root, variant, () => ownCopy(dumpAnew(root, style)));
}

function dumpAnew(root: Value, style: JsonStyle): string {
  charge(12);
  return dump(root, style.indent === null ? '' : '\n', style);
}

function dump(value: Value, newline: string, style: JsonStyle): string {
  charge(4);
  const text = textOf(value);
  if (text !== undefined) return quote(text, style.asciiOnly);
  if (isList(value)) return container('[]', value, dump, newline, style);
  if (isDict(value)) {
    const entries = style.sortKeys
      ? sortBy(itemsOf(value), (item) => item).map(({ items }) => items)
      : entriesOf(value);
    return container('{}', entries, member, newline, style);
  }
  if (value instanceof Tuple) return container('[]', value.items, dump, newline, style);
  return scalar(value) ?? failOn([value], `Object of type ${typeName(value)} is not JSON serializable`);
}

function member(entry: readonly Value[], newline: string, style: JsonStyle) {
  const key = entry[0];
  const name =
    textOf(key) ?? scalar(key) ?? fail(`A JSON key must be a string, a number or None, not ${typeName(key)}`);
  charge(4);
  return concat(quote(name, style.asciiOnly) + style.keySeparator, dump(entry[1], newline, style));
}

function container<Item>(
  brackets: string,
  items: readonly Item[],
  each: (item: Item, newline: string, style: JsonStyle) => string,
  newline: string,
  style: JsonStyle,
) {
  if (items.length === 0) return brackets;
  const inner = style.indent === null ? '' : concat(newline, style.indent);
  const separator = style.itemSeparator + inner;
  let json = brackets[0];
  for (let index = 0; index < items.length; index++)
    json = concat(concat(json, index > 0 ? separator : inner), each(items[index], inner, style));
  return concat(json, newline + brackets[1]);
}
