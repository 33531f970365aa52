import errorReply from '../../../schemas/error-reply.json';
import { jsonReply, routerDocument } from '../../http/openapi';
import { REFUSALS } from './refusal';

const { error } = errorReply.properties;

const ServerErrorReply = {
  description: "A failure outside the router, in OpenAI's shape.",
  type: 'object',
  required: errorReply.required,
  properties: { error: { ...error, properties: { ...error.properties, code: { enum: Object.keys(REFUSALS) } } } },
};

const ModelCard = {
  type: 'object',
  required: ['id', 'object', 'created', 'owned_by', 'max_model_len'],
  properties: {
    id: { description: 'A served name.', type: 'string' },
    object: { const: 'model' },
    created: { description: 'When the server started, in Unix seconds.', type: 'integer' },
    owned_by: { type: 'string' },
    max_model_len: { description: 'The context length, or null if it is not known.', type: ['integer', 'null'] },
  },
};

const ModelList = {
  type: 'object',
  required: ['object', 'data'],
  properties: { object: { const: 'list' }, data: { type: 'array', items: ModelCard } },
};

const UNAUTHORIZED = { 401: jsonReply('With --api-key: the key is missing or wrong.', 'ServerErrorReply') };

const serverRoute = (operationId: string, summary: string, fields: object) => ({
  get: { operationId, summary, description: 'Only in `tokenize-router serve`.', ...fields },
});

const METRICS = { description: "Prometheus's text format.", content: { 'text/plain': { schema: { type: 'string' } } } };

/** The router's document, with the routes and the key of the standalone server. */
export function serverDocument() {
  const router = routerDocument({ render: true }, UNAUTHORIZED);
  return {
    ...router,
    security: [{}, { bearer: [] }, { apiKey: [] }],
    paths: {
      ...router.paths,
      '/health': serverRoute('health', 'Check that the server is ready', {
        security: [],
        responses: { 200: { description: 'Every model is loaded.' } },
      }),
      '/v1/models': serverRoute('listModels', 'List the served models', {
        responses: { 200: jsonReply('The models.', 'ModelList'), ...UNAUTHORIZED },
      }),
      '/metrics': serverRoute('metrics', 'Read the metrics of all processes', {
        responses: { 200: METRICS, ...UNAUTHORIZED },
      }),
    },
    components: {
      schemas: { ...router.components.schemas, ModelList, ServerErrorReply },
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        apiKey: { type: 'apiKey', in: 'header', name: 'x-api-key' },
      },
    },
  };
}
