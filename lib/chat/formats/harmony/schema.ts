// Reading a tool's JSON Schema as Harmony does: a keyword of the wrong type counts as absent.
import { isRecord } from '../../../options';
import { type Data, type DataDict, Float, toMap } from '../../../python/data';

export const isDict = (value: Data | undefined): value is DataDict => isRecord(value) && !(value instanceof Float);

export function keyword(schema: Data | undefined, name: string): Data | undefined {
  if (!isDict(schema)) return undefined;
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

export const entriesOf = (value: Data | undefined) => (isDict(value) ? [...toMap(value)] : []);
