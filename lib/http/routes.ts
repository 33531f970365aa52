import type { Api } from '../api';
import type { ApiName } from '../models/method-options';
import { counted, detokenized, rendered, tokenizerInfo, written } from './answers';
import { ANTHROPIC_ERROR, OPENAI_ERROR } from './error-shapes';
import type { GuardedRoute, ServedRoute } from './route';

function renderRoute(path: string, api: Api, request: string, errors = OPENAI_ERROR): ServedRoute {
  const reply = api === 'completions' ? 'RenderListReply' : 'RenderReply';
  const operation = { operationId: `${api}Render`, summary: `Give the ids of a request for ${path}`, request, reply };
  return {
    method: 'post',
    path: `${path}/render`,
    errors,
    answer: rendered(api),
    fallsThrough: true,
    option: 'render',
    operation,
  };
}

const guarded = (api: ApiName, path: string, ending: RegExp, param: string, errors = OPENAI_ERROR): GuardedRoute => ({
  api,
  path,
  ending,
  param,
  errors,
});

/** Every route that we know. The router, the guard and the OpenAPI document are all made from this table. */
const ROUTES: (ServedRoute | GuardedRoute)[] = [
  {
    method: 'post',
    path: '/tokenize',
    errors: OPENAI_ERROR,
    answer: written('tokenize', 'tokenize'),
    operation: {
      operationId: 'tokenize',
      summary: 'Turn text or a chat into token ids',
      request: 'TokenizeRequest',
      reply: 'TokenizeReply',
    },
  },
  {
    method: 'post',
    path: '/detokenize',
    errors: OPENAI_ERROR,
    answer: detokenized,
    operation: {
      operationId: 'detokenize',
      summary: 'Turn token ids into text',
      request: 'DetokenizeRequest',
      reply: 'DetokenizeReply',
    },
  },
  {
    method: 'get',
    path: '/tokenizer_info',
    errors: OPENAI_ERROR,
    answer: tokenizerInfo,
    operation: {
      operationId: 'tokenizerInfo',
      summary: "Read a tokenizer's config and chat template",
      reply: 'TokenizerInfoReply',
    },
  },
  {
    method: 'post',
    path: '/v1/messages/count_tokens',
    errors: ANTHROPIC_ERROR,
    answer: counted('messages'),
    fallsThrough: true,
    operation: {
      operationId: 'countMessageTokens',
      summary: 'Count the tokens of an Anthropic Messages request',
      request: 'MessagesRequest',
      reply: 'MessagesCountReply',
    },
  },
  {
    method: 'post',
    path: '/v1/responses/input_tokens',
    errors: OPENAI_ERROR,
    answer: counted('responses', { object: 'response.input_tokens' }),
    fallsThrough: true,
    operation: {
      operationId: 'countResponseTokens',
      summary: 'Count the tokens of an OpenAI Responses request',
      request: 'ResponsesRequest',
      reply: 'ResponsesCountReply',
    },
  },
  renderRoute('/v1/chat/completions', 'chatCompletions', 'ChatCompletionsRequest'),
  renderRoute('/v1/completions', 'completions', 'CompletionsRequest'),
  renderRoute('/v1/messages', 'messages', 'MessagesRequest', ANTHROPIC_ERROR),
  renderRoute('/v1/responses', 'responses', 'ResponsesRequest'),
  guarded('chat', '/v1/chat/completions', /\/chat\/completions$/, 'messages'),
  guarded('chatBatch', '/v1/chat/completions/batch', /\/chat\/completions\/batch$/, 'messages'),
  guarded('completions', '/v1/completions', /(^|\/v1|\/deployments\/[^/]+)\/completions$/, 'prompt'),
  guarded('responses', '/v1/responses', /\/v1\/responses$/, 'input'),
  guarded('messages', '/v1/messages', /\/v1\/messages$/, 'messages', ANTHROPIC_ERROR),
  guarded('embeddings', '/v1/embeddings', /(^|\/v1|\/deployments\/[^/]+)\/embeddings$/, 'input'),
  guarded('rerank', '/v1/rerank', /(^|\/v[12])\/rerank$/, 'documents'),
  guarded('score', '/v1/score', /(^|\/v1)\/score$/, 'documents'),
];

export const servedRoutes = (options: { render?: boolean }) =>
  ROUTES.filter((route) => 'answer' in route).filter(({ option }) => !option || options[option]);
export const GUARDED_ROUTES = ROUTES.filter((route) => 'ending' in route);
