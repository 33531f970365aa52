import { chargeScan } from '../budget';
import { fail } from '../errors';
import { toText } from '../python/repr';
import type { Builtin } from '../python/signature';
import type { Value } from '../python/values';

export function lookUp(table: ReadonlyMap<string, Builtin>, kind: 'filter' | 'test', name: string): Builtin {
  return table.get(name) ?? fail(`No ${kind} named '${name}'`);
}

/** For a filter or test that is named by a value while the template runs. */
export function nameOf(value: Value): string {
  const name = toText(value);
  chargeScan(name);
  return name;
}
