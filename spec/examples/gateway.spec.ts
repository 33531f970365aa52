import { modelResolver } from 'tokenize-router';
import { createGateway } from '../../examples/gateway';
import { DEMO } from '../support/models';
import { echo, post, useServers } from '../support/servers';

const listen = useServers();
const as = (key) => ({ authorization: `Bearer ${key}` });
let url;

beforeAll(async () => {
  const resolver = modelResolver({ demo: DEMO });
  url = await listen(
    createGateway({ resolver, upstream: await listen(echo), apiKeys: ['a', 'b', 'c'], tokensPerMinute: 100 }),
  );
});

it.each(['/tokenize', '/v1/tokenize', '/v1/completions'])('wants a key for %s', async (path) => {
  expect((await post(url + path, { prompt: 'Hi' })).status).toBe(401);
  expect((await post(url + path, { prompt: 'Hi' }, as('a'))).status).toBe(200);
});

it('limits the prompt tokens of each key, whatever the completion may take', async () => {
  const spend = async (key, tokens) =>
    (await post(`${url}/v1/completions`, { prompt: Array(tokens).fill(5), max_tokens: 32_000 }, as(key))).status;
  expect([await spend('b', 60), await spend('b', 41), await spend('b', 40), await spend('c', 41)]).toEqual([
    200, 429, 200, 200,
  ]);
});

it.each([
  ['/v1/completions', { model: 'other', prompt: 'Hi' }],
  ['/v1/chat/completions', { messages: [{ role: 'user', content: [{ type: 'image_url', image_url: { url: 'x' } }] }] }],
  ['/v1/responses', { input: 'Hi', previous_response_id: 'r' }],
  ['/v1/audio/speech', { input: 'Hi' }],
  ['/invocations', { prompt: 'Hi' }],
])('keeps from the upstream what it cannot count at %s', async (path, body) => {
  const { status, headers } = await post(url + path, body, as('a'));
  expect([Math.floor(status / 100), headers['x-upstream']]).toEqual([4, undefined]);
});
