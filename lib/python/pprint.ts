import { sortBy } from './compare';
import { dictOf, itemsOf } from './dicts';
import { charge } from './meter';
import { repr } from './repr';
import { splitLines } from './search';
import { codePointLength, join, repeat, SPACE } from './strings';
import { isDict, isList, Tuple, type Value } from './values';

const WIDTH = 80;
const WORD_AND_SPACE = new RegExp(`(?=.)[^${SPACE.slice(1)}*${SPACE}*`, 'gs');

/** The tuples of `groupby` have a repr of their own, which pprint does not look into. */
const isPlainTuple = (value: Value): value is Tuple => value instanceof Tuple && value.constructor === Tuple;

function withSortedKeys(value: Value): Value {
  charge(2);
  if (isList(value)) return value.map(withSortedKeys);
  if (isPlainTuple(value)) return new Tuple(value.items.map(withSortedKeys));
  if (!isDict(value)) return value;
  return dictOf(
    sortBy(itemsOf(value), ({ items }) => items[0]).map(({ items }) => [items[0], withSortedKeys(items[1])]),
  );
}

const fits = (text: string, room: number) => codePointLength(text) <= room;
const newline = (column: number) => `\n${repeat(' ', column)}`;

/** Cuts a string into literals at line ends, and between words where a line is too long. */
function literals(text: string, room: number, reserved: number): string[] {
  return splitLines(text, true).flatMap((line, lineIndex, lines) => {
    const endRoom = lineIndex === lines.length - 1 ? room - reserved : room;
    if (fits(repr(line), endRoom)) return [repr(line)];
    const pieces = [''];
    const words = line.match(WORD_AND_SPACE) ?? [];
    for (const [index, word] of words.entries()) {
      const longer = pieces[pieces.length - 1] + word;
      if (index === 0 || fits(repr(longer), index === words.length - 1 ? endRoom : room))
        pieces[pieces.length - 1] = longer;
      else pieces.push(word);
    }
    return pieces.map((piece) => repr(piece));
  });
}

/** `reserved` is the room needed after the value, for a comma or closing brackets. */
function layOut(value: Value, column: number, reserved: number): string {
  const flat = repr(value);
  if (fits(flat, WIDTH - column - reserved)) return flat;
  const block = <Item>(
    open: string,
    items: readonly Item[],
    close: string,
    each: (item: Item, after: number) => string,
  ) => {
    const lines = items.map((item, index) => each(item, index === items.length - 1 ? reserved + close.length : 1));
    return open + join(lines, `,${newline(column + 1)}`) + close;
  };
  const element = (item: Value, after: number) => layOut(item, column + 1, after);
  if (isList(value)) return block('[', value, ']', element);
  if (isPlainTuple(value)) return block('(', value.items, value.items.length === 1 ? ',)' : ')', element);
  if (isDict(value)) {
    return block('{', itemsOf(value), '}', ({ items: [key, item] }, after) => {
      const label = `${repr(key)}: `;
      return label + layOut(item, column + 1 + codePointLength(label), after);
    });
  }
  if (typeof value !== 'string') return flat;
  const margin = column === 0 ? 1 : 0;
  const pieces = literals(value, WIDTH - column - margin, reserved + margin);
  if (pieces.length <= 1) return flat;
  const text = join(pieces, newline(column + margin));
  return margin ? `(${text})` : text;
}

/** Python's `pprint.pformat`. */
export const prettyPrint = (value: Value): string => layOut(withSortedKeys(value), 0, 0);
