import type { Data } from '../../python/data';
import { GLOBALS } from '../builtins/globals';
import type { Statement } from '../syntax/tree';
import { Frame, Output, Scope } from './scope';
import { compileBlock } from './statements';

export function compileProgram(statements: Statement[]) {
  const scope = new Scope(undefined, [], statements);
  const body = compileBlock(statements, {
    scope,
    cost: { steps: 0 },
    conditional: false,
    canBreak: false,
    compileBlock,
  });
  const names = [...scope.inputs.keys()];
  return (variables: Record<string, Data | undefined>, writes?: string[]): string => {
    const inputs = names.map((name) => {
      const given = Object.hasOwn(variables, name) ? variables[name] : undefined;
      return given === undefined ? GLOBALS.get(name) : given;
    });
    const frame = scope.enter(scope.open(new Frame([], inputs, new Output(writes))));
    body.run(frame);
    return frame.output.text;
  };
}
