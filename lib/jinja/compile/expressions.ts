import { getItem } from '../../python/attributes';
import { COMPARISONS, truthy } from '../../python/compare';
import { dictOf } from '../../python/dicts';
import { applySign, compareNumbers, isNumeric } from '../../python/numbers';
import { OPERATORS } from '../../python/operators';
import { slice } from '../../python/slices';
import { Tuple, Undefined, type Value } from '../../python/values';
import type { Expression, NodeOf } from '../syntax/tree';
import { callCompilers } from './calls';
import type { Context, Evaluate } from './context';
import { readCompilers } from './reads';
import type { Frame } from './scope';

const NO_ELSE = new Undefined('An inline if was false and has no else');

export const { compileCall, compileBuiltin } = callCompilers(compileExpression, compileItems);
const { compileName, compileAttribute, compileIsText } = readCompilers(compileExpression);

export function compileItems(nodes: Expression[], context: Context): (frame: Frame) => Value[] {
  const items = nodes.map((node) => compileExpression(node, context));
  return (frame) => items.map((item) => item(frame));
}

export function compileExpression(node: Expression, context: Context): Evaluate {
  context.cost.steps++;
  switch (node.type) {
    case 'literal': {
      const { value } = node;
      return () => value;
    }
    case 'name':
      return compileName(node.name, context);
    case 'captured':
      return (frame) => frame.output.text;
    case 'list':
      return compileItems(node.items, context);
    case 'tuple': {
      const items = compileItems(node.items, context);
      return (frame) => new Tuple(items(frame));
    }
    case 'dict': {
      const pairs = node.pairs.map(({ key, value }) => compileItems([key, value], context));
      return (frame) => dictOf(pairs.map((pair) => pair(frame)));
    }
    case 'attribute':
      return compileAttribute(node.object, node.name, context);
    case 'item': {
      const object = compileExpression(node.object, context);
      const key = compileExpression(node.key, context);
      return (frame) => getItem(object(frame), key(frame));
    }
    case 'slice': {
      const object = compileExpression(node.object, context);
      const bounds = compileItems(node.bounds, context);
      return (frame) => slice(object(frame), bounds(frame));
    }
    case 'call':
      return compileCall(node, context);
    case 'filter':
    case 'test':
      return compileBuiltin(node, context);
    case 'unary': {
      const { operator } = node;
      const operand = compileExpression(node.operand, context);
      return operator === 'not' ? (frame) => !truthy(operand(frame)) : (frame) => applySign(operator, operand(frame));
    }
    case 'binary':
      return node.operator === '**' ? compilePower(node, context) : compileBinary(node, context);
    case 'compare':
      return compileComparison(node, context);
    case 'conditional': {
      const inner = { ...context, conditional: true };
      const test = compileExpression(node.test, inner);
      const value = compileExpression(node.value, inner);
      const otherwise = node.otherwise ? compileExpression(node.otherwise, inner) : () => NO_ELSE;
      return (frame) => (truthy(test(frame)) ? value(frame) : otherwise(frame));
    }
  }
}

function compileBinary(node: NodeOf<'binary'>, context: Context): Evaluate {
  const left = compileExpression(node.left, context);
  const right = compileExpression(node.right, context);
  if (node.operator === 'and' || node.operator === 'or') {
    const decisive = node.operator === 'or';
    return (frame) => {
      const value = left(frame);
      return truthy(value) === decisive ? value : right(frame);
    };
  }
  const operate = OPERATORS[node.operator];
  // Closures of their own let V8 inline what most operators in a chat template are.
  if (node.operator === '-') return (frame) => OPERATORS['-'](left(frame), right(frame));
  if (node.operator === '+') return (frame) => OPERATORS['+'](left(frame), right(frame));
  return (frame) => operate(left(frame), right(frame));
}

/** Jinja2 pastes a constant base into Python source without parentheses, so `(-2) ** n` runs as `-(2 ** n)`. */
function compilePower(node: NodeOf<'binary'>, context: Context): Evaluate {
  const { scope } = context;
  const readsBefore = scope.reads;
  const left = compileExpression(node.left, context);
  const isBaseConstant = scope.reads === readsBefore;
  const right = compileExpression(node.right, context);
  const isPasted = isBaseConstant && scope.reads > readsBefore;
  const power = OPERATORS['**'];
  return (frame) => {
    const base = left(frame);
    if (!(isPasted && isNumeric(base) && compareNumbers(base, 0) < 0)) return power(base, right(frame));
    return applySign('-', power(applySign('-', base), right(frame)));
  };
}

function compileComparison(node: NodeOf<'compare'>, context: Context): Evaluate {
  const { operands, operators } = node;
  const text = operands[1].type === 'literal' && operands[1].value;
  if (operands.length === 2 && typeof text === 'string' && (operators[0] === '==' || operators[0] === '!='))
    return compileIsText(operands[0], text, operators[0] === '==', context);
  const [first, ...rest] = operands.map((operand) => compileExpression(operand, context));
  const comparisons = operators.map((operator) => COMPARISONS[operator]);
  return (frame) => {
    let left = first(frame);
    for (let index = 0; index < rest.length; index++) {
      const right = rest[index](frame);
      if (!comparisons[index](left, right)) return false;
      left = right;
    }
    return true;
  };
}
