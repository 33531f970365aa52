import { getEntry } from './dicts';
import { fail } from './errors';
import { formatNumber, formatString, type Specification } from './format-specification';
import { escapeHtml } from './markup';
import { charge } from './meter';
import { expectInt, expectNumber, makeFloat, toDouble, truncateToInt } from './numbers';
import { convert } from './repr';
import { codePointLength, fromCodePoint, substitute } from './strings';
import { isDict, isList, Range, Tuple, textOf, Undefined, type Value } from './values';

const DIRECTIVE = /%(?:\(([^()]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/gsu;

function formatValue(value: Value, specification: Specification, escaping: boolean): string {
  const { type } = specification;
  const asString = {
    ...specification,
    type: '',
    sign: '',
    alternate: false,
    fill: ' ',
    align: specification.align.replace('=', '>'),
  };
  if (/[sra]/.test(type)) {
    const text = escaping && type === 's' ? escapeHtml(value) : convert(value, type);
    return formatString(escaping && type !== 's' ? escapeHtml(text) : text, asString);
  }
  if (/[eEfFgG]/.test(type)) return formatNumber(makeFloat(toDouble(expectNumber(value))), specification);
  if (/[diu]/.test(type)) return formatNumber(truncateToInt(expectNumber(value)), { ...specification, type: 'd' });
  if (escaping || !/[coxX]/.test(type)) fail(type ? `Unsupported format character '${type}'` : 'Incomplete format');
  if (type !== 'c') return formatNumber(expectNumber(value), specification);
  const character = textOf(value) ?? fromCodePoint(expectInt(value));
  if (codePointLength(character) !== 1) fail('%c needs an integer or one character');
  return formatString(character, { ...asString, precision: undefined });
}

/** Python's `template % args`. Markup escapes what it is given. */
export function percentFormat(template: string, args: Value, escaping: boolean): string {
  let queue = args instanceof Tuple ? args.items : [args];
  let used = 0;
  const take = () => (used < queue.length ? queue[used++] : fail('Not enough arguments for the format string'));

  const text = substitute(template, DIRECTIVE, ([directive, key, flags, widthText, precisionText, type]) => {
    if (directive === '%%') return '%';
    charge(16);
    if (key !== undefined) {
      const entry = isDict(args) ? getEntry(args, key) : fail('The format string needs a mapping');
      [queue, used] = [[entry === undefined ? fail(`No key '${key}' to format`) : entry], 0];
    }
    const amount = (digits: string) => (digits === '*' ? expectInt(take()) : Number(digits));
    const width = amount(widthText);
    const precision = precisionText === undefined ? undefined : Math.max(0, amount(precisionText));
    const leftAligned = flags.includes('-') || width < 0;
    const zeroFilled = flags.includes('0') && !leftAligned;
    const specification = {
      fill: zeroFilled ? '0' : ' ',
      align: zeroFilled ? '=' : leftAligned ? '<' : '>',
      sign: ['+', ' '].find((sign) => flags.includes(sign)) ?? '',
      alternate: flags.includes('#'),
      width: Math.abs(width),
      grouping: '',
      precision,
      type,
    };
    return formatValue(take(), specification, escaping);
  });

  // Python takes anything that can be indexed for a mapping, whose entries need not be used.
  const mayBeMapping = isDict(args) || isList(args) || args instanceof Undefined || args instanceof Range;
  return used < queue.length && !mayBeMapping ? fail('Not all arguments were used by the format string') : text;
}
