// Reading a tool's JSON Schema as Harmony does: a keyword of the wrong type counts as absent.
import { type Data, type DataDict, Float, toMap } from '../../../python/data';

const isDict = (value: Data | undefined): value is DataDict =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Float);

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

function rustFloat(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-5 || size >= 1e16)) return value.toExponential();
  return Number.isInteger(value) ? `${Object.is(value, -0) ? '-0' : value}.0` : String(value);
}

/** JSON as Rust's serde_json writes it: without spaces, and with a float for an integer of over 64 bits. */
export function rustJson(value: Data): string {
  if (value instanceof Float) return rustFloat(value.value);
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : rustFloat(value);
  if (typeof value === 'bigint')
    return value >= -(2n ** 63n) && value < 2n ** 64n ? String(value) : rustFloat(Number(value));
  if (Array.isArray(value)) return `[${value.map(rustJson).join(',')}]`;
  if (!isDict(value)) return JSON.stringify(value);
  return `{${entriesOf(value)
    .map(([key, member]) => `${JSON.stringify(key)}:${rustJson(member)}`)
    .join(',')}}`;
}
