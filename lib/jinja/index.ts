import { type Budget, withBudget } from './budget';
import { compileProgram } from './compile/program';
import { loopsOverContent } from './content-format';
import type { Data } from './data';
import { TemplateError } from './errors';
import { parse } from './syntax/parser';

export type { Budget } from './budget';
export { type Data, Float } from './data';
export { BudgetError, TemplateError } from './errors';

export interface Template {
  render(variables: Record<string, Data | undefined>, budget: Budget): string;
  /** Whether vLLM would give this template each message's content as a list of parts. */
  readonly loopsOverContent: boolean;
}

export function compileTemplate(source: string): Template {
  return withinEngineLimits(() => {
    const statements = parse(source);
    const run = compileProgram(statements);
    return {
      render: (variables, budget) => withinEngineLimits(() => withBudget(budget, () => run(variables))),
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
    throw new TemplateError(`The template or one of its values is too deeply nested or too large (${message})`);
  }
}
