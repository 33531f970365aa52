// Reading a tool's JSON Schema as Harmony does: a keyword of the wrong type counts as absent.
import { type Data, isDataDict, toMap } from '../../../python/data';

export function keyword(schema: Data | undefined, name: string): Data | undefined {
  if (!isDataDict(schema)) return undefined;
  return schema instanceof Map ? schema.get(name) : (schema as Record<string, Data>)[name];
}

export function textAt(schema: Data, name: string): string | undefined {
  const value = keyword(schema, name);
  return typeof value === 'string' ? value : undefined;
}

export function listAt(schema: Data, name: string): readonly Data[] | undefined {
  const value = keyword(schema, name);
  return Array.isArray(value) ? value : undefined;
}

export const textsAt = (schema: Data, name: string) =>
  listAt(schema, name)?.filter((value) => typeof value === 'string') ?? [];

export const entriesOf = (value: Data | undefined) => (isDataDict(value) ? [...toMap(value)] : []);
