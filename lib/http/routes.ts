import type { ErrorCode } from '../errors';
import type { Api } from '../protocol';
import { anthropicError, type ErrorShape, type Handler, openAiError } from './error-middleware';

export interface Route extends Handler {
  method: 'GET' | 'POST';
  path: string;
}

/** Failures that say nothing against the request: an upstream that serves the route may well count it. */
const UNCOUNTABLE: ErrorCode[] = ['model_not_found', 'model_unavailable', 'unsupported_content', 'request_too_large'];

const answering = (api: 'tokenize' | 'detokenize'): Route => ({
  method: 'POST',
  path: `/${api}`,
  shape: openAiError,
  async handle(exchange) {
    const { result } = await exchange.run('answer', api);
    exchange.tokens = result.tokens;
    exchange.send(200, result.bulk);
    return false;
  },
});

const tokenizerInfo: Route = {
  method: 'GET',
  path: '/tokenizer_info',
  shape: openAiError,
  async handle(exchange) {
    // Not req.query: the host chooses that parser, and may have turned it off.
    const query = new URLSearchParams(/\?(.*)/.exec(exchange.req.url)?.[1]);
    const model = await exchange.findModel(query.get('model') || undefined);
    exchange.send(200, JSON.stringify(model.tokenizerInfo));
    return false;
  },
};

export function createRoutes(fallthrough: boolean): Route[] {
  const counting = (path: string, api: Api, shape: ErrorShape, fields: object): Route => ({
    method: 'POST',
    path,
    shape,
    async handle(exchange) {
      exchange.tokens = (await exchange.run('count', api)).result.promptTokens;
      exchange.send(200, JSON.stringify({ ...fields, input_tokens: exchange.tokens }));
      return false;
    },
    passesOn: ({ code }) => fallthrough && UNCOUNTABLE.includes(code),
  });

  return [
    answering('tokenize'),
    answering('detokenize'),
    tokenizerInfo,
    counting('/v1/messages/count_tokens', 'messagesCountTokens', anthropicError, {}),
    counting('/v1/responses/input_tokens', 'responsesInputTokens', openAiError, { object: 'response.input_tokens' }),
  ];
}
