import { charge } from '../../python/meter';
import type { Value } from '../../python/values';
import type { Statement } from '../syntax/tree';
import type { Frame, Scope } from './scope';

export type Evaluate = (frame: Frame) => Value;
export type Execute = (frame: Frame) => 'break' | 'continue' | undefined;

/** Statements that run in turn. As a class, V8 can inline it where it would have to call a closure. */
export class Block {
  constructor(
    private readonly statements: Execute[],
    private readonly steps: number,
  ) {}

  run(frame: Frame): ReturnType<Execute> {
    const { statements } = this;
    charge(this.steps);
    for (let index = 0; index < statements.length; index++) {
      const jump = statements[index](frame);
      if (jump !== undefined) return jump;
    }
    return undefined;
  }
}

export interface Context {
  scope: Scope;
  /** The steps of the block being compiled. They are paid at once when it starts, which is cheaper than one by one. */
  cost: { steps: number };
  /** Under a condition, Jinja2 reports an unknown filter or test only when it is reached. */
  conditional: boolean;
  canBreak: boolean;
  compileBlock(statements: Statement[], context: Context): Block;
}

export const inScope = (context: Context, scope: Scope, canBreak = context.canBreak): Context => ({
  ...context,
  scope,
  canBreak,
  conditional: false,
});

/** Compiles code that pays for itself each time that it runs. */
export function metered<Result>(
  context: Context,
  compile: (context: Context) => (frame: Frame) => Result,
): (frame: Frame) => Result {
  const cost = { steps: 1 };
  const run = compile({ ...context, cost });
  return (frame) => {
    charge(cost.steps);
    return run(frame);
  };
}
