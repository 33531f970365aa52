import { fail, unsupported } from '../../python/errors';
import { MAX_INT_DIGITS, narrowInt } from '../../python/numbers';
import { hexEscape } from '../../python/repr';
import { fromCodePoint } from '../../python/strings';

const ESCAPE = /\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gsu;
const SIMPLE_ESCAPES = new Map(
  Object.entries({
    '\n': '',
    '\\': '\\',
    "'": "'",
    '"': '"',
    a: '\x07',
    b: '\b',
    f: '\f',
    n: '\n',
    r: '\r',
    t: '\t',
    v: '\v',
  }),
);

function decodeEscape(sequence: string, body: string): string {
  const simple = SIMPLE_ESCAPES.get(body);
  if (simple !== undefined) return simple;
  if (/^[0-7]/.test(body)) return String.fromCharCode(Number.parseInt(body, 8));
  if (body === 'N') unsupported('\\N{...} escapes');
  if (/^[xuU]/.test(body)) {
    return body.length > 1 ? fromCodePoint(Number.parseInt(body.slice(1), 16)) : fail(`Truncated ${sequence} escape`);
  }
  // Jinja2 escapes other characters before it decodes, so the backslash cancels the one that it added.
  return body > '\x7f' ? hexEscape(body) : sequence;
}

export const decodeString = (quoted: string): string => quoted.slice(1, -1).replace(ESCAPE, decodeEscape);

export function decodeInteger(spelling: string): number | bigint {
  if (spelling.length > MAX_INT_DIGITS) fail(`An integer has more than ${MAX_INT_DIGITS} digits`);
  return narrowInt(BigInt(spelling.replaceAll('_', '')));
}
