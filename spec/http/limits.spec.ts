import express from 'express';
import { createModel, loadModel, tokenizeRouter } from '../../lib';
import { WORD_PIECE } from '../support/definitions';
import { DEMO, quietLogger } from '../support/models';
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

it('drops large work whose client has gone', async () => {
  const onRequest = jest.fn();
  const resolver = (_name, { req }) => new Promise((resolve) => req.res.once('close', () => resolve(demo)).destroy());
  await expect(post(`${await serve({ resolver, onRequest })}/tokenize`, { prompt: 'a'.repeat(5e6) })).rejects.toThrow();
  await until(() => onRequest.mock.calls.length > 0);
  expect(onRequest.mock.calls).toEqual([[expect.objectContaining({ outcome: 'client_gone', tokens: undefined })]]);
});
