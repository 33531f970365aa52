import express from 'express';
import { createModel, loadModel, tokenizeRouter } from '../../lib';
import { WORD_PIECE } from '../support/definitions';
import { DEMO, demoOracle, quietLogger } from '../support/models';
import { post, until, useServers } from '../support/servers';

const listen = useServers();
const messages = [{ role: 'user', content: 'Hi' }];
const serve = (options) => listen(express().use(tokenizeRouter({ logger: quietLogger(), ...options })));
let demo;
beforeAll(async () => {
  demo = await loadModel(DEMO);
});

it.each([
  ['batchSize', '/tokenize', { prompt: ['a', 'b', 'c'] }, 400],
  ['messages', '/tokenize', { messages: [...messages, ...messages, ...messages] }, 400],
  ['templateSteps', '/tokenize', { messages }, 400],
  ['templateOutput', '/tokenize', { messages }, 400],
  ['decodedBytes', '/detokenize', { tokens: [0] }, 413],
  ['generalEngineBytes', '/tokenize', { model: 'general', prompt: 'éé' }, 413],
])('enforces %s', async (limit, path, body, status) => {
  const options = {
    models: { demo, general: await createModel({ 'tokenizer.json': WORD_PIECE }) },
    defaultModel: 'demo',
  };
  expect((await post((await serve(options)) + path, body)).status).toBe(200);
  expect((await post((await serve({ ...options, limits: { [limit]: 2 } })) + path, body)).status).toBe(status);
});

it('refuses large work while too much is in flight, serves small work, and recovers', async () => {
  const held = [];
  const resolver = (name) => (name ? new Promise((resolve) => held.push(resolve)) : demo);
  const url = `${await serve({ resolver, limits: { inFlightBytes: 500_000 } })}/tokenize`;
  const prompt = 'a '.repeat(150_000);

  const first = post(url, { model: 'held', prompt });
  await until(() => held.length === 1);
  expect(await post(url, { prompt })).toMatchObject({
    status: 503,
    headers: { 'retry-after': '1' },
    body: { error: { type: 'server_error', code: 'overloaded' } },
  });
  expect((await post(url, { prompt: 'a' })).status).toBe(200);

  held[0](demo);
  expect((await first).body.tokens.join()).toBe((await demoOracle.encode(prompt)).join());
  expect((await post(url, { prompt })).status).toBe(200);
});

it('drops large work whose client has gone', async () => {
  const onRequest = jest.fn();
  const resolver = (_name, { req }) => new Promise((resolve) => req.res.once('close', () => resolve(demo)).destroy());
  await expect(
    post(`${await serve({ resolver, onRequest })}/tokenize`, { prompt: 'a'.repeat(300_000) }),
  ).rejects.toThrow();
  await until(() => onRequest.mock.calls.length > 0);
  expect(onRequest.mock.calls).toEqual([[expect.objectContaining({ outcome: 'client_gone', tokens: undefined })]]);
});
