import { Ajv2020, type DefinedError, type ValidateFunction } from 'ajv/dist/2020';
import { invalidField, type Path } from '../refusals';
import { CheckedItems } from './body/checked-items';
import { coerce } from './coerce';
import { SCHEMAS } from './schemas';

// A spec checks the schemas themselves. Doing so here, or optimising the code, would stall a route's first request.
const ajv = new Ajv2020({
  schemas: [...SCHEMAS],
  meta: false,
  validateSchema: false,
  strict: false,
  inlineRefs: false,
  messages: false,
  code: { optimize: false },
});

const alternatives = (names: unknown[]) => names.filter((name) => name !== null && name !== 'null').join(' or ');

/** Ajv's verbose errors would hold the description, but also keep the last bad body alive. */
function describeChoices(id: string, { schemaPath }: DefinedError): string {
  const schema = ajv.getSchema(id + schemaPath.replace(/\/anyOf$/, ''))?.schema as { description?: string } | undefined;
  return schema?.description ?? "See this route's schema.";
}

function complaint(id: string, error: DefinedError): string {
  switch (error.keyword) {
    case 'required':
      return 'is missing. Add it.';
    case 'type':
      return `must be of type ${alternatives([error.params.type].flat())}.`;
    case 'enum':
      return `must be ${alternatives(error.params.allowedValues)}.`;
    case 'minItems':
      return 'is empty. Send at least one entry.';
    case 'maxLength':
      return `is over ${error.params.limit} characters long. Shorten it.`;
    case 'minimum':
    case 'maximum':
      return `must be ${error.params.comparison} ${error.params.limit}.`;
    default:
      return `has none of the accepted forms. ${describeChoices(id, error)}`;
  }
}

function pathOf(error: DefinedError): Path {
  const steps = error.instancePath.split('/').slice(1);
  if (error.keyword === 'required') steps.push(error.params.missingProperty);
  return steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

const coerceFor = (body: unknown, error: DefinedError) =>
  error.keyword === 'type' ? coerce(body, pathOf(error), [error.params.type].flat()) : body;

/**
 * Checks values against the schema with this `$id`, which is compiled on first use. What only Pydantic's coercions make
 * valid comes back as a copy.
 */
export function validator<T>(id: string): (value: unknown) => T {
  let validate: ValidateFunction<T> | undefined;
  const checked = new CheckedItems();
  return (value) => {
    validate ??= ajv.getSchema<T>(id) as ValidateFunction<T>;
    if (checked.passes(value, validate)) return value as T;
    let body = value;
    while (!validate(body)) {
      const errors = validate.errors as DefinedError[];
      const coerced = errors.reduce(coerceFor, body);
      if (coerced === body) {
        const error = errors.findLast(({ keyword }) => keyword !== 'if') as DefinedError;
        throw invalidField(pathOf(error), complaint(id, error));
      }
      body = coerced;
    }
    return body;
  };
}
