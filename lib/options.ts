export interface Rule {
  accepts(value: unknown): boolean;
  /** Completes "must be …". */
  expected: string;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const rule = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts });

const integerFrom = (least: number) =>
  rule(`a whole number of ${least} or more`, (value) => Number.isSafeInteger(value) && (value as number) >= least);

export const oneOf = (values: readonly unknown[]) =>
  rule(`one of ${values.join(', ')}`, (value) => values.includes(value));

export const BOOLEAN = rule('true or false', (value) => typeof value === 'boolean');
export const TEXT = rule('a non-empty string', (value) => typeof value === 'string' && value !== '');
export const FUNCTION = rule('a function', (value) => typeof value === 'function');
export const OBJECT = rule('an object', isRecord);
export const COUNT = integerFrom(0);
export const POSITIVE_INTEGER = integerFrom(1);

/** Refuses wrong and unknown options, and returns the ones that are set. */
export function checkOptions<T extends object>(where: string, given: T, rules: Record<string, Rule>): T {
  if (!isRecord(given)) throw new TypeError(`${where}: the options must be an object.`);
  const set: Record<string, unknown> = {};
  for (const name of Object.keys(given)) {
    const value = given[name];
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, name)) throw new TypeError(`${where}: unknown option "${name}". ${suggest(name, rules)}`);
    if (!rules[name].accepts(value)) throw new TypeError(`${where}: "${name}" must be ${rules[name].expected}.`);
    set[name] = value;
  }
  return set as T;
}

function suggest(name: string, rules: Record<string, Rule>) {
  const names = Object.keys(rules);
  const plain = (text: string) => text.toLowerCase().replace(/[-_]|s$/g, '');
  const meant = names.find((known) => plain(known) === plain(name));
  return meant ? `Did you mean "${meant}"?` : `The options are: ${names.join(', ')}.`;
}
