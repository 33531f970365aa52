import { fail } from './errors';
import { charge, reserveList } from './meter';
import { intOf } from './numbers';
import { codePointLength, codePoints, join, substring } from './strings';
import { failOn, isList, Range, sameKind, Tuple, textOf, typeName, type Value } from './values';

export function boundOf(bound: Value): number | undefined {
  if (bound === null) return undefined;
  return Number(intOf(bound) ?? failOn([bound], `A slice index must be an integer or None, not ${typeName(bound)}`));
}

/** The positions that `[start:stop:step]` selects among `length` items. */
export function positions(length: number, [start, stop, stride = null]: readonly Value[]): Range {
  const step = Math.max(-(2 ** 53), Math.min(2 ** 53, boundOf(stride) ?? 1)) || fail('A slice step cannot be zero');
  const [low, high] = step > 0 ? [0, length] : [-1, length - 1];
  const clamp = (bound: number | undefined, fallback: number) =>
    bound === undefined ? fallback : Math.max(low, Math.min(high, bound < 0 ? bound + length : bound));
  return new Range(clamp(boundOf(start), step > 0 ? low : high), clamp(boundOf(stop), step > 0 ? high : low), step);
}

function sliceList<Item>(items: readonly Item[], bounds: readonly Value[]): Item[] {
  const { start, stop, step } = positions(items.length, bounds);
  reserveList(Math.abs(stop - start));
  if (step === 1) return items.slice(start, stop);
  const selected: Item[] = [];
  for (let index = start; step > 0 ? index < stop : index > stop; index += step) selected.push(items[index]);
  return selected;
}

export function sliceText(text: string, bounds: readonly Value[]): string {
  const length = codePointLength(text);
  const { start, stop, step } = positions(length, bounds);
  return step === 1 ? substring(text, length, start, stop) : join(sliceList(codePoints(text), bounds), '');
}

export function slice(value: Value, bounds: readonly Value[]): Value {
  charge(2);
  if (isList(value)) return sliceList(value, bounds);
  if (value instanceof Tuple) return new Tuple(sliceList(value.items, bounds));
  if (value instanceof Range) {
    const { start, stop, step } = positions(value.size(), bounds);
    return new Range(value.at(start), value.at(stop), value.step * step);
  }
  return sameKind(value, sliceText(textOf(value) ?? failOn([value], `Cannot slice '${typeName(value)}'`), bounds));
}

/** `undefined` if the index is out of range or the value has no positions. */
export function itemAt(value: Value, index: number): Value | undefined {
  if (isList(value)) return value.at(index);
  if (value instanceof Tuple) return value.items.at(index);
  const text = textOf(value);
  if (text === undefined && !(value instanceof Range)) return undefined;
  const length = value instanceof Range ? value.size() : codePointLength(text ?? '');
  const position = index < 0 ? index + length : index;
  if (position < 0 || position >= length) return undefined;
  return value instanceof Range
    ? value.at(position)
    : sameKind(value, substring(text ?? '', length, position, position + 1));
}
