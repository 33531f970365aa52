import { componentSchemas, refTo } from './openapi-schemas';

interface Operation {
  path: string;
  operationId: string;
  summary: string;
  /** Names of schemas. An operation without a request is a GET. */
  request?: string;
  reply: string;
  error?: string;
}

const OPERATIONS: Operation[] = [
  {
    path: '/tokenize',
    operationId: 'tokenize',
    summary: 'Turn text or a chat into token ids',
    request: 'TokenizeRequest',
    reply: 'TokenizeReply',
  },
  {
    path: '/detokenize',
    operationId: 'detokenize',
    summary: 'Turn token ids into text',
    request: 'DetokenizeRequest',
    reply: 'DetokenizeReply',
  },
  {
    path: '/tokenizer_info',
    operationId: 'tokenizerInfo',
    summary: "Read a tokenizer's config and chat template",
    reply: 'TokenizerInfoReply',
  },
  {
    path: '/v1/messages/count_tokens',
    operationId: 'countMessageTokens',
    summary: 'Count the tokens of an Anthropic Messages request',
    request: 'MessagesRequest',
    reply: 'MessagesCountReply',
    error: 'AnthropicErrorReply',
  },
  {
    path: '/v1/responses/input_tokens',
    operationId: 'countResponseTokens',
    summary: 'Count the tokens of an OpenAI Responses request',
    request: 'ResponsesRequest',
    reply: 'ResponsesCountReply',
  },
];

const MODEL_PARAMETER = { name: 'model', in: 'query', description: 'A served name.', schema: { type: 'string' } };
const REQUEST_ID = { name: 'X-Request-Id', in: 'header', description: 'Sent back.', schema: { type: 'string' } };
const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } };

const json = (schema: string) => ({ 'application/json': { schema: refTo(schema) } });

export const jsonReply = (description: string, schema: string) => ({ description, content: json(schema) });

function pathItem({ operationId, summary, request, reply, error = 'ErrorReply' }: Operation, otherReplies: object) {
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
export function routerDocument(otherReplies: object = {}) {
  const names = OPERATIONS.flatMap(({ request, reply, error }) => [request ?? [], reply, error ?? []]).flat();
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
    paths: Object.fromEntries(OPERATIONS.map((operation) => [operation.path, pathItem(operation, otherReplies)])),
    components: { schemas: componentSchemas([...names, 'ErrorReply']) },
  };
}
