import type { ErrorCode, TokenizeError } from '../errors';
import type { Api } from '../protocol';
import { anthropicError, type ErrorShape, type Handler, openAiError } from './error-middleware';

export interface Route extends Handler {
  method: 'GET' | 'POST';
  path: string;
}

const UNCOUNTABLE: ErrorCode[] = ['model_unavailable', 'unsupported_content', 'request_too_large'];

/** An upstream may well count these. An error about `model` means that it is not ours, or has no template. */
const isUncountable = ({ code, param }: TokenizeError) => param === 'model' || UNCOUNTABLE.includes(code);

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
    passesOn: (error) => fallthrough && isUncountable(error),
  });

  return [
    answering('tokenize'),
    answering('detokenize'),
    tokenizerInfo,
    counting('/v1/messages/count_tokens', 'messagesCountTokens', anthropicError, {}),
    counting('/v1/responses/input_tokens', 'responsesInputTokens', openAiError, { object: 'response.input_tokens' }),
  ];
}
