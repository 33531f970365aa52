import { truthy } from '../../python/compare';
import { fail } from '../../python/errors';
import { textOf, typeName, type Value } from '../../python/values';
import type { NodeOf, Statement } from '../syntax/tree';
import { Block, type Context, type Execute, inScope } from './context';
import { compileCall, compileExpression } from './expressions';
import { compileLoop } from './loops';
import { compilePrint } from './print';
import { compileRoutine } from './routines';
import { type Frame, Output, Scope } from './scope';
import { compileTarget, namesOf } from './targets';

export function compileBlock(statements: Statement[], outer: Context): Block {
  const context = { ...outer, cost: { steps: statements.length } };
  const parts = statements.map((statement) => compileStatement(statement, context));
  return new Block(parts, context.cost.steps);
}

/** Jinja2 does not convert what a `call` or `filter` block gives. */
function writeString(frame: Frame, value: Value): undefined {
  frame.output.write(textOf(value) ?? fail(`A block must give a string, not ${typeName(value)}`));
}

function compileStatement(node: Statement, context: Context): Execute {
  switch (node.type) {
    case 'print':
      return compilePrint(node.value, context);
    case 'set': {
      const value = compileExpression(node.value, context);
      const assign = compileTarget(node.target, context);
      return (frame) => void assign(frame, value(frame));
    }
    case 'if':
      return compileIf(node, { ...context, conditional: true });
    case 'for':
      return compileLoop(node, context);
    case 'capture':
      return compileCapture(node, context);
    case 'with':
      return compileWith(node, context);
    case 'macro': {
      const define = compileRoutine(node.routine, node.name, context);
      const assign = compileTarget({ type: 'store', name: node.name }, context);
      return (frame) => void assign(frame, define(frame));
    }
    case 'call-block': {
      const call = compileCall(node.call, context, compileRoutine(node.routine, null, context));
      return (frame) => writeString(frame, call(frame));
    }
    case 'generation': {
      const define = compileRoutine(node.routine, null, context);
      return (frame) => writeString(frame, define(frame).call([]));
    }
    case 'break':
    case 'continue': {
      const jump = context.canBreak ? node.type : fail(`'${node.type}' is outside a loop`);
      return () => jump;
    }
  }
}

function compileIf(node: NodeOf<'if'>, context: Context): Execute {
  const tests = node.branches.map(({ test }) => compileExpression(test, context));
  const bodies = node.branches.map(({ body }) => compileBlock(body, context));
  const otherwise = node.otherwise.length > 0 ? compileBlock(node.otherwise, context) : undefined;
  return (frame) => {
    for (let index = 0; index < tests.length; index++) if (truthy(tests[index](frame))) return bodies[index].run(frame);
    return otherwise?.run(frame);
  };
}

function compileCapture(node: NodeOf<'capture'>, context: Context): Execute {
  const scope = new Scope(context.scope, [], [...node.body, node.value]);
  const inner = inScope(context, scope);
  const body = compileBlock(node.body, inner);
  const value = compileExpression(node.value, inner);
  const deliver = node.target ? compileTarget(node.target, context) : writeString;
  return (outer) => {
    const frame = scope.enter(scope.open(outer, new Output()));
    return body.run(frame) ?? void deliver(outer, value(frame));
  };
}

function compileWith(node: NodeOf<'with'>, context: Context): Execute {
  const scope = new Scope(context.scope, node.targets.flatMap(namesOf), node.body);
  const inner = inScope(context, scope);
  const values = node.values.map((value) => compileExpression(value, context));
  const targets = node.targets.map((target) => compileTarget(target, inner));
  const body = compileBlock(node.body, inner);
  return (outer) => {
    const frame = scope.enter(scope.open(outer));
    for (const [index, assign] of targets.entries()) assign(frame, values[index](outer));
    return body.run(frame);
  };
}
