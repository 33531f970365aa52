import { entriesOf } from '../../python/dicts';
import { fail } from '../../python/errors';
import { concatLists, toList } from '../../python/iteration';
import { charge } from '../../python/meter';
import { call } from '../../python/signature';
import { isDict, type Keywords, textOf, typeName, type Value } from '../../python/values';
import { BUILTINS, lookUp } from '../builtins/registry';
import type { Arguments, Expression, NodeOf } from '../syntax/tree';
import type { Context, Evaluate } from './context';
import type { Frame } from './scope';

const NO_ARGUMENTS: readonly Value[] = [];

/** Calls are expressions and hold expressions, so the expression compiler hands itself in. */
export function callCompilers(
  compileExpression: (node: Expression, context: Context) => Evaluate,
  compileItems: (nodes: Expression[], context: Context) => (frame: Frame) => Value[],
) {
  function compilePositional({ positional, spread }: Arguments, context: Context): (frame: Frame) => readonly Value[] {
    const constants = positional.flatMap((node) => (node.type === 'literal' ? [node.value] : []));
    if (!spread && constants.length === positional.length) {
      context.cost.steps += constants.length;
      return () => constants;
    }
    const listed = compileItems(positional, context);
    if (!spread) return listed;
    const rest = compileExpression(spread, context);
    return (frame) => concatLists(listed(frame), toList(rest(frame)));
  }

  function compileKeywords(
    args: Arguments,
    context: Context,
    caller?: Evaluate,
  ): (frame: Frame) => Keywords | undefined {
    const named = args.keywords.map(({ name, value }) => ({ name, value: compileExpression(value, context) }));
    if (caller) named.push({ name: 'caller', value: caller });
    const spread = args.keywordSpread && compileExpression(args.keywordSpread, context);
    if (named.length === 0 && !spread) return () => undefined;
    context.cost.steps += 3 + 2 * named.length;
    return (frame) => {
      const keywords = new Map<string, Value>();
      const add = (name: string, value: Value) =>
        keywords.has(name) ? fail(`Got multiple values for keyword argument '${name}'`) : keywords.set(name, value);
      for (const { name, value } of named) add(name, value(frame));
      if (!spread) return keywords;
      const more = spread(frame);
      if (!isDict(more)) fail(`The argument after ** must be a mapping, not ${typeName(more)}`);
      for (const [key, value] of entriesOf(more)) {
        const name = textOf(key) ?? fail('Keywords must be strings');
        charge(2 + name.length);
        add(name, value);
      }
      return keywords.size > 0 ? keywords : undefined;
    };
  }

  function compileCall(node: NodeOf<'call'>, context: Context, caller?: Evaluate): Evaluate {
    const callee = compileExpression(node.callee, context);
    const positional = compilePositional(node.args, context);
    const keywords = compileKeywords(node.args, context, caller);
    context.cost.steps += 3;
    return (frame) => call(callee(frame), positional(frame), keywords(frame));
  }

  function compileBuiltin({ type, name, operand, args }: NodeOf<'filter' | 'test'>, context: Context): Evaluate {
    if (context.conditional && !BUILTINS[type].has(name)) {
      // Its operands are compiled all the same, for their names and their errors.
      compileBuiltin({ type: 'test', name: 'defined', operand, args }, context);
      return () => lookUp(type, name)(null, []);
    }
    const builtin = lookUp(type, name);
    const subject = compileExpression(operand, context);
    const positional = compilePositional(args, context);
    const keywords = compileKeywords(args, context);
    context.cost.steps += type === 'filter' ? 4 : 0;
    const isBare = args.positional.length + args.keywords.length === 0 && !args.spread && !args.keywordSpread;
    if (isBare) return (frame) => builtin(subject(frame), NO_ARGUMENTS);
    return (frame) => builtin(subject(frame), positional(frame), keywords(frame));
  }

  return { compileCall, compileBuiltin };
}
