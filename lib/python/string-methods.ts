import { type Access, braceFormat } from './brace-format';
import { dictOf, entriesOf, getEntry } from './dicts';
import { fail, unsupported } from './errors';
import { toList } from './iteration';
import { capitalize, caseFold, isLower, isTitle, isUpper, lower, scanned, swapCase, title, upper } from './letter-case';
import { escapeHtml, stripTags, unescapeHtml } from './markup';
import { charge, chargeRead } from './meter';
import { expectInt } from './numbers';
import { UNPRINTABLE } from './repr';
import {
  expectSeparator,
  find,
  findLast,
  matchesAt,
  replace,
  split,
  splitFromEnd,
  splitLines,
  splitWords,
  splitWordsFromEnd,
} from './search';
import { type Builtin, builtin, tableOf } from './signature';
import { boundOf, positions } from './slices';
import {
  alignLeft,
  alignRight,
  center,
  codePointLength,
  codePoints,
  fromCodePoint,
  join,
  pad,
  repeat,
  SPACE,
  strip,
  substitute,
  substring,
} from './strings';
import { expectText, isDict, isList, Markup, Tuple, textOf, type Value } from './values';

type Method = Builtin<string>;
const method = builtin<string>;

/** Superscripts, circled digits and the like, which `isdigit` accepts and `isdecimal` does not. */
const OTHER_DIGITS =
  '²³¹\u1369-\u1371\u19da⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}';

function consistsOf(characterClass: string): Method {
  const other = new RegExp(`(?!${characterClass}).`, 'su');
  return method('', (text) => text !== '' && !other.test(scanned(text)));
}

function isNumericText(text: string): boolean {
  if (text === '' || /[^\p{N}\p{Script=Han}]/u.test(scanned(text))) return false;
  return /\P{N}/u.test(text) ? unsupported('isnumeric on Chinese characters') : true;
}

/** Searches `text[start:end]`, which is `undefined` if it starts past its end. */
function withinBounds(search: (window: string | undefined, needle: Value, offset: number) => Value): Method {
  return method('sub start? end? /', (text, needle, start = null, end = null) => {
    if (start === null && end === null) return search(text, needle, 0);
    const length = codePointLength(text);
    const range = positions(length, [start, end]);
    const isValid = range.start <= range.stop && (boundOf(start) ?? 0) <= length;
    return search(isValid ? substring(text, length, range.start, range.stop) : undefined, needle, range.start);
  });
}

const finder = (search: typeof find, onMiss: () => number) =>
  withinBounds((window, sub, offset) => {
    const needle = expectText(sub);
    chargeRead(window ?? '');
    const index = window === undefined ? -1 : search(window, needle);
    return index < 0 ? onMiss() : offset + codePointLength(window?.slice(0, index) ?? '');
  });
const notFound = () => fail('Substring not found');

function hasAffix(text: string, affix: string, atEnd: boolean): boolean {
  chargeRead(text);
  return matchesAt(text, affix, atEnd ? text.length - affix.length : 0);
}

const affixTest = (atEnd: boolean) =>
  withinBounds((window, affixes) =>
    (affixes instanceof Tuple ? toList(affixes) : [affixes]).some(
      (affix) => hasAffix(window ?? '', expectText(affix), atEnd) && window !== undefined,
    ),
  );

const affixRemover = (atEnd: boolean) =>
  method('affix /', (text, value) => {
    const affix = expectText(value);
    if (!hasAffix(text, affix, atEnd)) return text;
    return atEnd ? text.slice(0, text.length - affix.length) : text.slice(affix.length);
  });

const stripper = (fromStart: boolean, fromEnd: boolean) =>
  method('chars? /', (text, chars = null) =>
    strip(text, chars === null ? null : expectText(chars), fromStart, fromEnd),
  );

const splitter = (bySeparator: typeof split, byWords: typeof splitWords) =>
  method('sep? maxsplit?', (text, separator = null, limit = -1) =>
    separator === null
      ? byWords(text, expectInt(limit))
      : bySeparator(text, expectSeparator(expectText(separator)), expectInt(limit)),
  );

const partitioner = (cut: typeof split, whenAbsent: (text: string) => string[]) =>
  method('sep /', (text, value) => {
    const separator = expectSeparator(expectText(value));
    const [before, after] = cut(text, separator, 1);
    return new Tuple(after === undefined ? whenAbsent(text) : [before, value, after]);
  });

const padder = (run: typeof center) =>
  method('width fillchar? /', (text, width, fillchar = ' ') => {
    const fill = expectText(fillchar);
    return codePointLength(fill) === 1 ? run(text, expectInt(width), fill) : fail('The fill must be one character');
  });

function zeroFill(text: string, width: number): string {
  chargeRead(text);
  const sign = /^[-+]/.test(text) ? text[0] : '';
  return sign + pad(text.slice(sign.length), width - sign.length, '0', alignRight);
}

function expandTabs(text: string, size: number): string {
  let column = 0;
  return substitute(text, /[\t\n\r]|[^\t\n\r]+/g, ([piece]) => {
    const expanded = piece === '\t' ? repeat(' ', size > 0 ? size - (column % size) : 0) : piece;
    column = piece === '\n' || piece === '\r' ? 0 : column + codePointLength(expanded);
    return expanded;
  });
}

function codeOf(character: string): number {
  return codePointLength(character) === 1 ? (character.codePointAt(0) ?? 0) : fail('Expected one character');
}

function translationTable(from: Value, to?: Value, removed: Value = ''): Value {
  if (to === undefined) {
    if (!isDict(from)) fail('maketrans needs a dict or two strings');
    return dictOf(
      entriesOf(from).map(([key, value]) => [typeof key === 'string' ? codeOf(key) : expectInt(key), value]),
    );
  }
  const [sources, targets, dropped] = [from, to, removed].map((text) => codePoints(expectText(text)).map(codeOf));
  if (sources.length !== targets.length) fail('The strings given to maketrans must have equal length');
  return dictOf([...sources.map((code, index) => [code, targets[index]]), ...dropped.map((code) => [code, null])]);
}

function translate(text: string, table: Value): string {
  if (!isDict(table)) return unsupported('translate with anything but a dict');
  return substitute(text, /./gsu, ([character]) => {
    const entry = getEntry(table, codeOf(character));
    if (entry === undefined) return character;
    return entry === null ? '' : (textOf(entry) ?? fromCodePoint(expectInt(entry)));
  });
}

const formatMethods = (escaping: boolean, access: Access): Record<string, Method> => ({
  format: (text, args, keywords) => braceFormat(text, args, keywords ?? null, escaping, access),
  format_map: method('mapping /', (text, mapping) => braceFormat(text, [], mapping, escaping, access)),
});

const METHODS: Record<string, Method> = {
  capitalize: method('', capitalize),
  casefold: method('', caseFold),
  center: padder(center),
  count: withinBounds((window, sub) => {
    const needle = expectText(sub);
    if (window === undefined) return 0;
    return needle === '' ? codePointLength(window) + 1 : split(window, needle, -1).length - 1;
  }),
  encode: () => unsupported('bytes'),
  endswith: affixTest(true),
  expandtabs: method('tabsize?', (text, size = 8) => expandTabs(text, expectInt(size))),
  find: finder(find, () => -1),
  index: finder(find, notFound),
  isalnum: consistsOf('[\\p{L}\\p{N}]'),
  isalpha: consistsOf('\\p{L}'),
  isascii: method('', (text) => !/[^\0-\x7f]/.test(scanned(text))),
  isdecimal: consistsOf('\\p{Nd}'),
  isdigit: consistsOf(`[\\p{Nd}${OTHER_DIGITS}]`),
  isidentifier: method('', (text) => /^[\p{XID_Start}_]/u.test(scanned(text)) && !/\P{XID_Continue}/u.test(text)),
  islower: method('', isLower),
  isnumeric: method('', isNumericText),
  isprintable: method('', (text) => !UNPRINTABLE.test(scanned(text))),
  isspace: consistsOf(SPACE),
  istitle: method('', isTitle),
  isupper: method('', isUpper),
  join: method('iterable /', (text, items) => join(toList(items).map(expectText), text)),
  ljust: padder((text, width, fill) => pad(text, width, fill, alignLeft)),
  lower: method('', lower),
  lstrip: stripper(true, false),
  maketrans: method('x y? z? /', (_, from, to, removed) => translationTable(from, to, removed)),
  partition: partitioner(split, (text) => [text, '', '']),
  removeprefix: affixRemover(false),
  removesuffix: affixRemover(true),
  replace: method('old new count? /', (text, old, replacement, count = -1) =>
    replace(text, expectText(old), expectText(replacement), expectInt(count)),
  ),
  rfind: finder(findLast, () => -1),
  rindex: finder(findLast, notFound),
  rjust: padder((text, width, fill) => pad(text, width, fill, alignRight)),
  rpartition: partitioner(splitFromEnd, (text) => ['', '', text]),
  rsplit: splitter(splitFromEnd, splitWordsFromEnd),
  rstrip: stripper(false, true),
  split: splitter(split, splitWords),
  splitlines: method('keepends?', (text, keepEnds = false) => splitLines(text, expectInt(keepEnds) !== 0)),
  startswith: affixTest(false),
  strip: stripper(true, true),
  swapcase: method('', swapCase),
  title: method('', title),
  translate: method('table /', translate),
  upper: method('', upper),
  zfill: method('width /', (text, width) => zeroFill(text, expectInt(width))),
};

export const stringMethods = (access: Access) => tableOf({ ...METHODS, ...formatMethods(false, access) });

function toMarkup(result: Value): Value {
  charge(1);
  if (isList(result)) return result.map(toMarkup);
  if (result instanceof Tuple) return new Tuple(result.items.map(toMarkup));
  return typeof result === 'string' ? new Markup(result) : result;
}

function onMarkup([name, run]: [string, Method]): [string, Method] {
  const escapesSecond = ['replace', 'center', 'ljust', 'rjust'].includes(name);
  const prepare = (arg: Value, index: number) => (escapesSecond && index === 1 ? escapeHtml(arg) : arg);
  return [name, (text, args, keywords) => toMarkup(run(text, args.map(prepare), keywords))];
}

export const markupMethods = (access: Access): ReadonlyMap<string, Method> =>
  new Map([
    ...Object.entries({
      ...METHODS,
      ...formatMethods(true, access),
      escape: method('s /', (_, value) => escapeHtml(value)),
      join: method('iterable /', (text, items) => join(toList(items).map(escapeHtml), text)),
    }).map(onMarkup),
    ['striptags', method('', stripTags)],
    ['unescape', method('', unescapeHtml)],
  ]);
