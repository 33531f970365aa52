import { SCHEMAS } from '../api/schemas';

export const refTo = (name: string) => ({ $ref: `#/components/schemas/${name}` });

/** A whole file goes by its title, and an entry of `$defs` by its key. */
const nameOf = (ref: string) => SCHEMAS.find(({ $id }) => $id === ref)?.title ?? ref.slice(ref.lastIndexOf('/') + 1);

/** The named schemas and all that they refer to, in one flat list, as OpenAPI's code generators expect. */
export function componentSchemas(names: string[]) {
  const sources: Record<string, object> = {};
  for (const { $id, $schema, $defs, ...schema } of SCHEMAS as readonly Record<string, unknown>[])
    Object.assign(sources, $defs, { [String(schema.title)]: schema });

  const needed = new Set(names);
  function relink(key: string, value: string) {
    if (key !== '$ref') return value;
    needed.add(nameOf(value));
    return refTo(nameOf(value)).$ref;
  }

  const components: Record<string, object> = {};
  // The set grows as this loop runs.
  for (const name of needed) components[name] = JSON.parse(JSON.stringify(sources[name], relink));
  return components;
}
