import type { Data } from '../python/data';
import { PythonError } from '../python/errors';
import { type Allowance, metered } from '../python/meter';
import { compileProgram } from './compile/program';
import { loopsOverContent } from './content-format';
import { parse } from './syntax/parser';

export { type Data, Float } from '../python/data';
export { BudgetError, PythonError } from '../python/errors';
export type { Allowance } from '../python/meter';

export interface Template {
  /** `writes` gets the texts that were written one after another, and make up the result. */
  render(variables: Record<string, Data | undefined>, allowance: Allowance, writes?: string[]): string;
  /** Whether vLLM would give this template each message's content as a list of parts. */
  readonly loopsOverContent: boolean;
}

export function compileTemplate(source: string): Template {
  return withinEngineLimits(() => {
    const statements = parse(source);
    const run = compileProgram(statements);
    return {
      render: (variables, allowance, writes) =>
        withinEngineLimits(() => metered(allowance, () => run(variables, writes))),
      loopsOverContent: loopsOverContent(statements),
    };
  });
}

/** V8 reports a full stack and an oversized value as a RangeError, which may come from another realm. */
function withinEngineLimits<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { name, message } = error as Error;
    if (name !== 'RangeError') throw error;
    throw new PythonError(`The template or one of its values is too deeply nested or too large (${message})`);
  }
}
