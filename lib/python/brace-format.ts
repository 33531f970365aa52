import { getEntry } from './dicts';
import { fail } from './errors';
import { formatField } from './format-specification';
import { escapeHtml } from './markup';
import { charge } from './meter';
import { convert } from './repr';
import { substitute } from './strings';
import { isDict, Markup, type Value } from './values';

const PIECE = /\{\{|\}\}|\{([^{}]*(?:\{[^{}]*\}[^{}]*)*)\}|[{}]/g;
const FIELD = /^([^.[!:{]*)((?:\.[^.[!:{]+|\[[^\]]+\])*)(?:!([sra]))?(?::(.*))?$/s;
const ACCESSOR = /\.([^.[]+)|\[([^\]]+)\]/g;
const DIGITS = /^\d+$/;

/** How a field reads `.name` and `[key]`. Those find string methods in turn, so they are handed in, not imported. */
export interface Access {
  getAttribute(value: Value, name: string): Value;
  getItem(value: Value, key: Value): Value;
}

/** `str.format` as Jinja2's sandbox runs it. Markup escapes what it is given. */
export function braceFormat(
  template: string,
  args: readonly Value[],
  keywords: Value,
  escaping: boolean,
  { getAttribute, getItem }: Access,
): string {
  let nextPosition = 0;
  let isNumbered = false;

  function lookUp(name: string, accessors: string): Value {
    // Python's Formatter class, unlike `str.format`, counts only a bare field as automatic or numbered.
    const key = name === '' && !accessors ? String(nextPosition++) : name;
    isNumbered ||= !accessors && DIGITS.test(name);
    if (isNumbered && nextPosition > 0) fail('A format string cannot mix automatic and numbered fields');
    let value = DIGITS.test(key) ? args[Number(key)] : isDict(keywords) ? getEntry(keywords, key) : undefined;
    if (value === undefined) fail(`No argument '${key}' to format`);
    for (const [, attribute, item] of accessors.matchAll(ACCESSOR)) {
      value = attribute ? getAttribute(value, attribute) : getItem(value, DIGITS.test(item) ? Number(item) : item);
    }
    return value;
  }

  const expand = (text: string): string =>
    substitute(text, PIECE, ([piece, field]) => {
      if (field === undefined) return piece.length === 2 ? piece[0] : fail(`Single '${piece}' in a format string`);
      charge(16 + 3 * field.length);
      const [, name, accessors, conversion, nested = ''] = FIELD.exec(field) ?? fail(`Invalid format field ${piece}`);
      const found = lookUp(name, accessors);
      const value = conversion ? convert(found, conversion) : found;
      const specification = expand(nested);
      if (!escaping) return formatField(value, specification);
      if (!(value instanceof Markup)) return escapeHtml(formatField(value, specification));
      return specification ? fail('Markup takes no format specification') : value.text;
    });
  return expand(template);
}
