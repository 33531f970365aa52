import { truthy } from '../../python/compare';
import { iterate } from '../../python/iteration';
import { charge, nestedCall } from '../../python/meter';
import { Tuple, type Value } from '../../python/values';
import { Loop } from '../builtins/loop';
import type { Expression, NodeOf, Target } from '../syntax/tree';
import { type Context, type Execute, inScope, metered } from './context';
import { compileExpression } from './expressions';
import { type Frame, Output, Scope } from './scope';
import { compileTarget, namesOf } from './targets';

export function compileLoop(node: NodeOf<'for'>, context: Context): Execute {
  const items = compileExpression(node.items, context);
  const select = node.test && compileSelection(node.target, node.test, context);

  const scope = new Scope(context.scope, ['loop', ...namesOf(node.target)], node.body);
  const inner = { ...inScope(context, scope, true), cost: { steps: 0 } };
  const loopSlot = scope.slotOf('loop');
  const assign = compileTarget(node.target, inner);
  const body = context.compileBlock(node.body, inner);

  const elseScope = new Scope(context.scope, [], node.otherwise);
  const otherwise = context.compileBlock(
    node.otherwise,
    inScope(context, elseScope, context.canBreak && !node.recursive),
  );

  const recurse = (outer: Frame, depth: number) => (children: Value) =>
    nestedCall(() => {
      const output = new Output();
      run(outer, children, output, depth + 1);
      return output.text;
    });

  function run(outer: Frame, source: Value, output: Output, depth: number): ReturnType<Execute> {
    const all = iterate(source);
    const loop = new Loop(select ? select(outer, all) : all, depth, node.recursive ? recurse(outer, depth) : undefined);
    const frame = scope.open(outer, output);
    frame.slots[loopSlot] = loop;
    // Jinja2 runs `else` unless some pass reached the end of the body, which a `break` or `continue` prevents.
    let finishedPass = false;
    for (let item = loop.advance(); item !== undefined; item = loop.advance()) {
      charge(inner.cost.steps);
      assign(frame, item);
      const jump = body.run(scope.enter(frame));
      if (jump === 'break') break;
      if (jump === undefined) finishedPass = true;
    }
    return finishedPass ? undefined : otherwise.run(elseScope.enter(elseScope.open(outer, output)));
  }

  context.cost.steps += 4;
  return (frame) => run(frame, items(frame), frame.output, 0);
}

/** The test runs only when the loop asks for an item, so it sees what earlier passes did to a namespace. */
function compileSelection(target: Target, test: Expression, context: Context) {
  const scope = new Scope(context.scope, namesOf(target), [test]);
  const inner = { ...inScope(context, scope), cost: { steps: 2 } };
  const assign = compileTarget(target, inner);
  const passes = metered(inner, (testContext) => compileExpression(test, testContext));
  const repack = (part: Target, frame: Frame): Value =>
    part.type === 'unpack'
      ? new Tuple(part.targets.map((child) => repack(child, frame)))
      : (frame.slots[scope.slotOf(part.name)] as Value);

  return function* (outer: Frame, items: Iterable<Value>): Generator<Value> {
    const frame = scope.open(outer);
    for (const item of items) {
      charge(inner.cost.steps);
      assign(frame, item);
      if (truthy(passes(frame))) yield repack(target, frame);
    }
  };
}
