import type { Api } from '../api';
import type { WrittenJson } from '../api/json-writer';
import type { Model } from '../models/model';
import type { Exchange } from './exchange';

/** For a job that writes the reply itself. */
function replyOf(exchange: Exchange, { result }: { result: { tokens: number; bulk: WrittenJson } }) {
  exchange.tokens = result.tokens;
  return result.bulk;
}

export const written = (job: 'tokenize' | 'inspect', api: Api) => async (exchange: Exchange) =>
  replyOf(exchange, await exchange.run(job, (body) => ({ api, body })));

export const detokenized = async (exchange: Exchange) =>
  replyOf(exchange, await exchange.run('detokenize', (body) => ({ body })));

export const rendered = (api: Api) => async (exchange: Exchange) => {
  const { id, req } = exchange;
  const isRandomId = id !== req.headers['x-request-id'];
  return replyOf(
    exchange,
    await exchange.run('render', (body) => ({ api, body, id, isRandomId, model: exchange.modelName })),
  );
};

export const counted = (api: Api, fields?: object) => async (exchange: Exchange) => {
  const { result } = await exchange.run('count', (body) => ({ api, body }));
  exchange.tokens = result.promptTokens;
  return Buffer.from(JSON.stringify({ ...fields, input_tokens: exchange.tokens }));
};

/** With thousands of added tokens, a reply is over a megabyte and takes milliseconds to write. */
const infoReplies = new WeakMap<Model, Buffer>();

export async function tokenizerInfo(exchange: Exchange) {
  // Not req.query: the host chooses that parser, and may have turned it off.
  const query = new URLSearchParams(/\?(.*)/.exec(exchange.req.url)?.[1]);
  const model = await exchange.findModel(query.get('model') || undefined);
  return infoReplies.getOrInsertComputed(model, () => Buffer.from(JSON.stringify(model.tokenizerInfo)));
}
