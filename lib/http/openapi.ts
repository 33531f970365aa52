import { componentSchemas, refTo } from './openapi-schemas';
import type { ServedRoute } from './route';
import { servedRoutes } from './routes';

const MODEL_PARAMETER = { name: 'model', in: 'query', description: 'A served name.', schema: { type: 'string' } };
const REQUEST_ID = { name: 'X-Request-Id', in: 'header', description: 'Sent back.', schema: { type: 'string' } };
const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } };

const json = (schema: string) => ({ 'application/json': { schema: refTo(schema) } });

export const jsonReply = (description: string, schema: string) => ({ description, content: json(schema) });

function pathItem({ operation, errors: { schema: error } }: ServedRoute, otherReplies: object) {
  const { operationId, summary, request, reply } = operation;
  const responses = {
    200: jsonReply('Success.', reply),
    ...(request && {
      400: jsonReply('The body is malformed or invalid, or holds what cannot be counted.', error),
      413: jsonReply('The request is over a limit.', error),
    }),
    404: jsonReply('The model is not served.', error),
    500: jsonReply('An internal error.', error),
    503: { ...jsonReply('The model failed to load, or too much work is in flight.', error), headers: RETRY_AFTER },
    ...otherReplies,
  };
  if (!request) return { get: { operationId, summary, parameters: [MODEL_PARAMETER, REQUEST_ID], responses } };
  const requestBody = { required: true, content: json(request) };
  return { post: { operationId, summary, parameters: [REQUEST_ID], requestBody, responses } };
}

/** The router's OpenAPI document. `otherReplies`, by status, are what middleware in front of it may send. */
export function routerDocument(options: { render?: boolean } = {}, otherReplies: object = {}) {
  const routes = servedRoutes(options);
  const names = routes
    .flatMap(({ operation, errors }) => [operation.request ?? [], operation.reply, errors.schema])
    .flat();
  return {
    openapi: '3.1.0',
    info: {
      title: 'tokenize-router',
      version: '1',
      description: '/tokenize, /detokenize and /tokenizer_info also answer under /v1.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    // Relative to the document, so that it holds under any prefix.
    servers: [{ url: '.' }],
    paths: Object.fromEntries(routes.map((route) => [route.path, pathItem(route, otherReplies)])),
    components: { schemas: componentSchemas(names) },
  };
}
