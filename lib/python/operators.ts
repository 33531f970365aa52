import { type Arithmetic, add, divide, floorDivide, modulo, multiply, power, subtract } from './arithmetic';
import { unsupported } from './errors';
import { concatLists, repeatList } from './iteration';
import { escapeHtml } from './markup';
import { expectInt, intOf, isNumeric } from './numbers';
import { percentFormat } from './percent-format';
import { toText } from './repr';
import { concat, repeat } from './strings';
import { DictView, failOn, isList, Markup, sameKind, Tuple, textOf, typeName, type Value } from './values';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '//' | '%' | '**' | '~';
type Operator = (left: Value, right: Value) => Value;

/** `onOthers` gives `undefined` for operands that Python refuses. */
function operator(
  symbol: string,
  onNumbers: Arithmetic,
  onOthers?: (left: Value, right: Value) => Value | undefined,
): Operator {
  return (left, right) => {
    if (isNumeric(left) && isNumeric(right)) return onNumbers(left, right);
    return (
      onOthers?.(left, right) ??
      failOn([left, right], `Unsupported operand types for ${symbol}: '${typeName(left)}' and '${typeName(right)}'`)
    );
  };
}

function joinSequences(left: Value, right: Value): Value | undefined {
  if (isList(left) && isList(right)) return concatLists(left, right);
  if (left instanceof Tuple && right instanceof Tuple) return new Tuple(concatLists(left.items, right.items));
  if (textOf(left) === undefined || textOf(right) === undefined) return undefined;
  return new Markup(concat(escapeHtml(left), escapeHtml(right)));
}

function repeatSequence(sequence: Value, count: Value): Value | undefined {
  if (intOf(count) === undefined) return undefined;
  if (isList(sequence)) return repeatList(sequence, expectInt(count));
  if (sequence instanceof Tuple) return new Tuple(repeatList(sequence.items, expectInt(count)));
  const text = textOf(sequence);
  return text === undefined ? undefined : sameKind(sequence, repeat(text, expectInt(count)));
}

function formatText(template: Value, args: Value): Value | undefined {
  const text = textOf(template);
  return text === undefined ? undefined : sameKind(template, percentFormat(text, args, template instanceof Markup));
}

const addOthers = operator('+', add, joinSequences);
const subtractOthers = operator('-', subtract, (left, right) =>
  left instanceof DictView || right instanceof DictView ? unsupported('sets') : undefined,
);

/** Such as an index. Sums of these are exact. */
const isSmallInt = (value: Value): value is number => typeof value === 'number' && Object.is(value | 0, value);

export const OPERATORS: Record<ArithmeticOperator, Operator> = {
  '+': (left, right) => {
    if (typeof left === 'string' && typeof right === 'string') return concat(left, right);
    return isSmallInt(left) && isSmallInt(right) ? left + right : addOthers(left, right);
  },
  '-': (left, right) => (isSmallInt(left) && isSmallInt(right) ? left - right : subtractOthers(left, right)),
  '*': operator('*', multiply, (left, right) => repeatSequence(left, right) ?? repeatSequence(right, left)),
  '/': operator('/', divide),
  '//': operator('//', floorDivide),
  '%': operator('%', modulo, formatText),
  '**': operator('**', power),
  '~': (left, right) => concat(toText(left), toText(right)),
};
