import { SCHEMAS } from '../api';
import type { Budget } from '../budget';
import { isRecord } from '../options';

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  allOf?: Schema[];
  anyOf?: Schema[];
  then?: Schema;
  else?: Schema;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: boolean;
}

/** What a value may hold, by every schema that can apply to it. */
class Shape {
  private readonly schemas: { schema: Schema; file: string }[] = [];
  private readonly members = new Map<string, Shape>();
  private itemShape?: Shape;

  add(schema: Schema | undefined, file: string) {
    if (!schema || this.schemas.some((known) => known.schema === schema)) return this;
    this.schemas.push({ schema, file });
    for (const branch of [schema.allOf ?? [], schema.anyOf ?? [], schema.then, schema.else].flat())
      this.add(branch, file);
    if (schema.$ref) {
      const [id, definition] = schema.$ref.split('#/$defs/');
      const root = SCHEMAS.find(({ $id }) => $id === (id || file)) as Schema;
      this.add(definition ? root.$defs?.[definition] : root, id || file);
    }
    return this;
  }

  /** Whether any key will do, as in a tool's parameters. */
  get isFree() {
    const has = (keyword: keyof Schema) => this.schemas.some(({ schema }) => schema[keyword]);
    return has('additionalProperties') || !has('properties');
  }

  get item() {
    this.itemShape ??= this.inner(({ items }) => items);
    return this.itemShape;
  }

  member(key: string) {
    const pick = ({ properties = {} }: Schema) => (Object.hasOwn(properties, key) ? properties[key] : undefined);
    if (!this.members.has(key) && this.schemas.some(({ schema }) => pick(schema)))
      this.members.set(key, this.inner(pick));
    return this.members.get(key);
  }

  private inner(pick: (schema: Schema) => Schema | undefined) {
    return this.schemas.reduce((shape, { schema, file }) => shape.add(pick(schema), file), new Shape());
  }
}

const MOST_FIELDS = 100;
const LONGEST_KEY = 60;

/** The fields of a body that its schema does not name. One that recurs in a list is given once, as `list[].field`. */
export function ignoredFields(body: unknown, schemaId: string, budget: Budget) {
  const found = new Map<string, string>();

  function visit(value: unknown, shape: Shape, path: string) {
    budget.spend(8);
    if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(item, shape.item, `${path}[${index}]`);
    if (!isRecord(value) || shape.isFree) return;
    for (const key of Object.keys(value)) {
      const member = shape.member(key);
      const inner = (path && `${path}.`) + key.slice(0, LONGEST_KEY);
      if (member) visit(value[key], member, inner);
      else note(inner);
    }
  }

  function note(path: string) {
    budget.spend(16);
    const general = path.replace(/\[\d+\]/g, '[]');
    if (found.has(general)) found.set(general, general);
    else if (found.size < MOST_FIELDS) found.set(general, path);
  }

  visit(body, new Shape().add({ $ref: schemaId }, ''), '');
  return [...found.values()];
}
