import express from 'express';
import { loadModel, tokenizeRouter } from '../../lib';
import { DEMO, demoOracle, PLAIN_TEMPLATE } from '../support/models';
import { post, useServers } from '../support/servers';

const listen = useServers();
const messages = [{ role: 'user', content: 'Hi' }];
const BODIES = {
  'chat/completions': { messages },
  messages: { messages, max_tokens: 9 },
  responses: { input: 'Hi' },
  completions: { prompt: 'user: Hi\n' },
};
let models;
let url;

beforeAll(async () => {
  models = { demo: await loadModel(DEMO, { chatTemplate: PLAIN_TEMPLATE }) };
  url = await listen(express().use(tokenizeRouter({ models, render: true })));
});

async function render(api, more = {}, headers = {}) {
  return (await post(`${url}/v1/${api}/render`, { model: 'demo', ...BODIES[api], ...more }, headers)).body;
}

it.each([
  ['chat/completions', /^chatcmpl-[\w-]+$/],
  ['messages', /^chatcmpl-[\w-]+$/],
  ['responses', /^resp_[\w-]+$/],
  ['completions', /^cmpl-[\w-]+$/],
])('gives the ids of a request for /v1/%s', async (api, id) => {
  const ids = await demoOracle.encode('user: Hi\n', api === 'completions');
  const reply = { request_id: expect.stringMatching(id), model: 'demo', token_ids: ids, features: null };
  expect(await render(api)).toEqual(api === 'completions' ? [reply] : reply);
});

// As vLLM 0.36 answers.
it.each([
  ['chat/completions', 'chatcmpl-header', 'chatcmpl-body'],
  ['completions', 'cmpl-header', 'cmpl-body'],
  ['responses', 'body', 'body'],
])("names the reply on /v1/%s by the client's ids", async (api, withHeader, without) => {
  const idWith = async (headers) => [await render(api, { request_id: 'body' }, headers)].flat()[0].request_id;
  expect(await idWith({ 'x-request-id': 'header' })).toBe(withHeader);
  expect(await idWith({})).toBe(without);
});

it('numbers the replies for several prompts', async () => {
  expect(await render('completions', { prompt: [[1, 2], [3]] }, { 'x-request-id': 'a' })).toMatchObject([
    { request_id: 'cmpl-a-0', token_ids: [1, 2] },
    { request_id: 'cmpl-a-1', token_ids: [3] },
  ]);
});

it('refuses an id that would swell the reply', async () => {
  expect((await render('completions', { request_id: 'a'.repeat(2000) })).error.param).toBe('request_id');
});

it("refuses a model's name that would swell the reply", async () => {
  const anyName = await listen(express().use(tokenizeRouter({ resolver: () => models.demo, render: true })));
  const { body } = await post(`${anyName}/v1/completions/render`, { model: 'a'.repeat(2000), prompt: ['a', 'b'] });
  expect(body.error.param).toBe('model');
});

it('leaves the routes to the host by default', async () => {
  const plain = await listen(express().use(tokenizeRouter({ models })));
  expect((await post(`${plain}/v1/chat/completions/render`, { model: 'demo', messages })).status).toBe(404);
});
