import { order, truthy } from '../../python/compare';
import { entriesOf } from '../../python/dicts';
import { fail, unsupported } from '../../python/errors';
import { isIterable, lengthOf, toList, unpack } from '../../python/iteration';
import { capitalize, lower, scanned, upper } from '../../python/letter-case';
import { escapeHtml, stripTags } from '../../python/markup';
import { charge } from '../../python/meter';
import { expectInt } from '../../python/numbers';
import { OPERATORS } from '../../python/operators';
import { prettyPrint } from '../../python/pprint';
import { toText } from '../../python/repr';
import { replace, splitFromEnd, splitLines } from '../../python/search';
import { type Builtin, builtin } from '../../python/signature';
import { sliceText } from '../../python/slices';
import { center, concat, join, repeat, SPACE, strip, substitute } from '../../python/strings';
import { wrap } from '../../python/textwrap';
import { expectText, isDict, Markup, sameKind, Tuple, textOf, Undefined, type Value } from '../../python/values';
import { expectDict } from './sequence-filters';

const TITLE_WORD = new RegExp(`[^-({[<${SPACE.slice(1, -1)}]+`, 'g');

/** Works on the value as text, and keeps markup as markup. */
const onText = (signature: string, change: (text: string, ...args: Value[]) => string) =>
  builtin(signature, (value, ...args) => sameKind(value, change(toText(value), ...args)));

const title = (text: string) =>
  substitute(text, TITLE_WORD, ([word]) => {
    const [initial] = word;
    return upper(initial) + lower(word.slice(initial.length));
  });

function indent(value: Value, width: Value = 4, first: Value = false, blank: Value = false): Value {
  if (width instanceof Markup && !(value instanceof Markup)) unsupported('indenting plain text with markup');
  const margin = textOf(width) ?? repeat(' ', expectInt(width));
  const [indentsFirst, indentsBlank] = [truthy(first), truthy(blank)];
  const lines = splitLines(`${expectText(value)}\n`).map((line, index) =>
    (index === 0 ? indentsFirst : indentsBlank || line !== '') ? concat(margin, line) : line,
  );
  return sameKind(value, join(lines, '\n'));
}

function truncate(
  value: Value,
  length: Value = 255,
  cutWords: Value = false,
  end: Value = '...',
  leeway: Value = null,
) {
  const tolerance = leeway ?? 5;
  if (order(length, lengthOf(end)) < 0 || order(tolerance, 0) < 0) fail('truncate needs room for its ending');
  if (order(lengthOf(value), OPERATORS['+'](length, tolerance)) <= 0) return value;
  const kept = sliceText(expectText(value), [null, expectInt(length) - lengthOf(end)]);
  return OPERATORS['+'](sameKind(value, truthy(cutWords) ? kept : splitFromEnd(kept, ' ', 1)[0]), end);
}

function wordWrap(value: Value, width: Value = 79, long: Value = true, newline: Value = null, hyphens: Value = true) {
  if (newline instanceof Markup) unsupported('wrapping with markup');
  const separator = expectText(newline ?? '\n');
  const wrapLine = (line: string) =>
    wrap(line, {
      width: expectInt(width),
      breakLongWords: truthy(long),
      splitAtHyphens: hyphens === true,
      breakAtHyphens: truthy(hyphens),
    });
  return join(
    splitLines(expectText(value)).map((line) => join(wrapLine(line), separator)),
    separator,
  );
}

function wordCount(value: Value): number {
  let count = 0;
  substitute(scanned(toText(value)), /[\p{L}\p{N}_]+/gu, () => String(count++));
  return count;
}

function percentEncode(value: Value): string {
  const text = scanned(toText(value));
  if (!text.isWellFormed()) fail('Cannot encode a lone surrogate');
  charge(3 * text.length);
  return substitute(
    encodeURIComponent(text),
    /[!'()*]/g,
    ([mark]) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function urlEncode(value: Value): string {
  if (textOf(value) !== undefined || !isIterable(value)) return replace(percentEncode(value), '%2F', '/', -1);
  const pairs = isDict(value) ? entriesOf(value) : toList(value).map((pair) => unpack(pair, 2));
  return replace(
    join(
      pairs.map((pair) => join(pair.map(percentEncode), '=')),
      '&',
    ),
    '%20',
    '+',
    -1,
  );
}

function xmlAttributes(value: Value, leadingSpace: Value = true): string {
  const attributes = entriesOf(expectDict(value))
    .filter(([, item]) => item !== null && !(item instanceof Undefined))
    .map(([key, item]) => {
      if (/[\t-\r />=]/.test(expectText(key))) fail('Invalid character in an attribute name');
      return `${escapeHtml(key)}="${escapeHtml(item)}"`;
    });
  return join(attributes.length > 0 && truthy(leadingSpace) ? ['', ...attributes] : attributes, ' ');
}

const escapeFilter = builtin('', (value) => new Markup(escapeHtml(value)));

export const TEXT_FILTERS: Record<string, Builtin> = {
  capitalize: onText('', capitalize),
  center: onText('width?', (text, width = 80) => center(text, expectInt(width), ' ')),
  e: escapeFilter,
  escape: escapeFilter,
  forceescape: builtin('', (value) => new Markup(escapeHtml(toText(value)))),
  format: (value, args, keywords) => {
    if (keywords && args.length > 0) fail('format takes positional or keyword arguments, not both');
    return OPERATORS['%'](sameKind(value, toText(value)), keywords ?? new Tuple(args));
  },
  indent: builtin('width? first? blank?', indent),
  lower: onText('', lower),
  pprint: builtin('', prettyPrint),
  replace: builtin('old new count?', (value, old, replacement, count = null) =>
    replace(toText(value), toText(old), toText(replacement), expectInt(count ?? -1)),
  ),
  safe: builtin('', (value) => new Markup(toText(value))),
  string: onText('', (text) => text),
  striptags: builtin('', (value) => stripTags(toText(value))),
  title: builtin('', (value) => title(toText(value))),
  trim: onText('chars?', (text, chars = null) => strip(text, chars === null ? null : expectText(chars))),
  truncate: builtin('length? killwords? end? leeway?', truncate),
  upper: onText('', upper),
  urlencode: builtin('', urlEncode),
  urlize: () => unsupported('the urlize filter'),
  wordcount: builtin('', wordCount),
  wordwrap: builtin('width? break_long_words? wrapstring? break_on_hyphens?', wordWrap),
  xmlattr: builtin('autospace?', xmlAttributes),
};
