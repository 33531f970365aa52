import { fail } from './errors';
import { type Keywords, PyObject, typeName, type Value } from './values';

export type Builtin<Self = Value> = (self: Self, args: readonly Value[], keywords?: Keywords) => Value;

/**
 * Binds arguments as Python does. `signature` lists the parameters after the subject, as in `old new count?`, and ends
 * with `/` if they cannot be named. An optional one that is left out arrives as `undefined`, for a default to fill.
 */
export function builtin<Self = Value>(signature: string, run: (self: Self, ...args: Value[]) => Value): Builtin<Self> {
  const parameters = signature.match(/\w+\??/g) ?? [];
  const names = parameters.map((parameter) => parameter.replace('?', ''));
  const required = parameters.filter((parameter) => !parameter.endsWith('?')).length;
  const nameable = signature.endsWith('/') ? [] : names;

  return (self, args, keywords) => {
    if (args.length > names.length) fail(`Expected at most ${names.length} argument(s), got ${args.length}`);
    const values = keywords ? withKeywords(args, keywords, nameable) : args;
    for (let index = 0; index < required; index++) {
      if (values[index] === undefined) fail(`Missing required argument '${names[index]}'`);
    }
    return values.length === 0 ? run(self) : run(self, ...values);
  };
}

function withKeywords(args: readonly Value[], keywords: Keywords, names: string[]): Value[] {
  const values = [...args];
  for (const [name, value] of keywords) {
    const position = names.indexOf(name);
    if (position < 0) fail(`Unexpected keyword argument '${name}'`);
    if (position < args.length) fail(`Got multiple values for argument '${name}'`);
    values[position] = value;
  }
  return values;
}

export function withoutKeywords<Self>(run: (self: Self, args: readonly Value[]) => Value): Builtin<Self> {
  return (self, args, keywords) => run(self, keywords ? withKeywords(args, keywords, []) : args);
}

export const tableOf = <Entry>(entries: Record<string, Entry>): ReadonlyMap<string, Entry> =>
  new Map(Object.entries(entries));

export function call(callee: Value, args: readonly Value[], keywords?: Keywords): Value {
  if (callee instanceof PyObject && callee.call) return callee.call(args, keywords);
  return fail(`'${typeName(callee)}' object is not callable`);
}
