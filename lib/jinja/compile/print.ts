import { OPERATORS } from '../../python/operators';
import { toText } from '../../python/repr';
import type { Value } from '../../python/values';
import type { Expression } from '../syntax/tree';
import type { Context, Execute } from './context';
import { compileExpression } from './expressions';

/** The terms of `a + b + c`, or the one expression if it is no sum. */
function termsOf(node: Expression) {
  const terms: Expression[] = [];
  for (; node.type === 'binary' && node.operator === '+'; node = node.left) terms.push(node.right);
  return [node, ...terms.reverse()];
}

/** A sum of strings is noted term by term, so that a message's text can be known again without reading it. */
export function compilePrint(node: Expression, context: Context): Execute {
  const text = node.type === 'literal' && node.value;
  if (typeof text === 'string') return (frame) => void frame.output.write(text);
  const terms = termsOf(node).map((term) => {
    if (term.type !== 'literal' || typeof term.value !== 'string') return compileExpression(term, context);
    context.cost.steps++;
    return term.value;
  });
  context.cost.steps += terms.length - 1;
  const [first] = terms;
  if (terms.length === 1 && typeof first !== 'string') return (frame) => void frame.output.write(toText(first(frame)));

  return (frame) => {
    const values = new Array<Value>(terms.length);
    let sum: Value = '';
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      values[at] = typeof term === 'string' ? term : term(frame);
      sum = at === 0 ? values[at] : OPERATORS['+'](sum, values[at]);
    }
    // Only plain strings add up to a plain string.
    if (typeof sum === 'string') frame.output.write(sum, values as string[]);
    else frame.output.write(toText(sum));
    return undefined;
  };
}
