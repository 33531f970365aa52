import type { ComparisonOperator } from '../../python/compare';
import type { Float } from '../../python/data';
import type { ArithmeticOperator } from '../../python/operators';

export type Constant = null | boolean | number | bigint | Float | string;

export interface Arguments {
  type: 'arguments';
  positional: Expression[];
  keywords: { type: 'keyword'; name: string; value: Expression }[];
  spread?: Expression;
  keywordSpread?: Expression;
}

export type Expression =
  | { type: 'literal'; value: Constant }
  | { type: 'name'; name: string }
  | { type: 'list' | 'tuple'; items: Expression[] }
  | { type: 'dict'; pairs: { type: 'pair'; key: Expression; value: Expression }[] }
  | { type: 'attribute'; object: Expression; name: string }
  | { type: 'item'; object: Expression; key: Expression }
  | { type: 'slice'; object: Expression; bounds: Expression[] }
  | { type: 'call'; callee: Expression; args: Arguments }
  | { type: 'filter'; operand: Expression; name: string; args: Arguments }
  | { type: 'test'; operand: Expression; name: string; args: Arguments }
  | { type: 'unary'; operator: '+' | '-' | 'not'; operand: Expression }
  | { type: 'binary'; operator: ArithmeticOperator | 'and' | 'or'; left: Expression; right: Expression }
  | { type: 'compare'; operands: Expression[]; operators: ComparisonOperator[] }
  | { type: 'conditional'; test: Expression; value: Expression; otherwise?: Expression }
  /** The text of the `set` or `filter` block that this expression belongs to. */
  | { type: 'captured' };

export type Target =
  | { type: 'store'; name: string }
  | { type: 'field'; namespace: Expression; name: string }
  | { type: 'unpack'; targets: Target[] };

/** What a macro, the body of a `call` block and the body of a `generation` block have in common. */
export interface Routine {
  type: 'routine';
  parameters: { type: 'parameter'; name: string; fallback?: Expression }[];
  body: Statement[];
}

export type Statement =
  | { type: 'print'; value: Expression }
  | { type: 'if'; branches: { type: 'branch'; test: Expression; body: Statement[] }[]; otherwise: Statement[] }
  | {
      type: 'for';
      target: Target;
      items: Expression;
      body: Statement[];
      otherwise: Statement[];
      test?: Expression;
      recursive: boolean;
    }
  | { type: 'set'; target: Target; value: Expression }
  /** A `set` block or, without a target, a `filter` block. */
  | { type: 'capture'; target?: Target; body: Statement[]; value: Expression }
  | { type: 'with'; targets: Target[]; values: Expression[]; body: Statement[] }
  | { type: 'macro'; name: string; routine: Routine }
  | { type: 'call-block'; call: Expression & { type: 'call' }; routine: Routine }
  | { type: 'generation'; routine: Routine }
  | { type: 'break' | 'continue' };

type AnyOf<Holder, Key extends string> = Holder extends Record<Key, (infer Item)[]> ? Item : never;

export type Node =
  | Expression
  | Target
  | Statement
  | Arguments
  | Routine
  | AnyOf<Arguments, 'keywords'>
  | AnyOf<Expression, 'pairs'>
  | AnyOf<Routine, 'parameters'>
  | AnyOf<Statement, 'branches'>;

export type NodeOf<Type extends Node['type']> = Node & { type: Type };

const isNode = (field: unknown): field is Node => typeof field === 'object' && field !== null && 'type' in field;

export function forEachChild(node: Node, visit: (child: Node) => void): void {
  if (node.type === 'literal' || node.type === 'name') return;
  for (const field of Object.values(node)) {
    if (isNode(field)) visit(field);
    else if (Array.isArray(field)) for (const item of field) if (isNode(item)) visit(item);
  }
}
