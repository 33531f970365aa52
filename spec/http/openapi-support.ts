import { Ajv2020 } from 'ajv/dist/2020';

/** Gives a function that lists where a reply departs from the document. */
export function checkerOf(document) {
  const ajv = new Ajv2020({ strict: false }).addSchema(document, 'openapi');
  const faultsOf = (schema, value) => (ajv.validate({ $ref: `openapi${schema.$ref}` }, value) ? [] : ajv.errors);
  return (path, { req, status, type, body, headers }, sent?) => {
    const operation = document.paths[path][req.method.toLowerCase()];
    const described = operation.responses[status];
    if (!described?.content?.[type]) return [`${status} as ${type} is not described`];
    return [
      ...Object.keys(described.headers ?? {}).filter((name) => !headers[name.toLowerCase()]),
      ...(type === 'application/json' ? faultsOf(described.content[type].schema, body) : []),
      ...(sent && status === 200 ? faultsOf(operation.requestBody.content['application/json'].schema, sent) : []),
    ];
  };
}
