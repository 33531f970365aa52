import express from 'express';
import request from 'supertest';
import { loadModel, TokenizeError, tokenizeRouter } from '../../lib';
import { routerDocument } from '../../lib/http/openapi';
import { checkerOf } from './openapi-support';

const document = routerDocument();
const faultsOf = checkerOf(document);
const messages = [{ role: 'user', content: 'Hi' }];
const everything = { return_token_strs: true, return_prompt: true, return_offsets: true };

const VALID = {
  '/tokenize': { prompt: 'Hi' },
  '/detokenize': { tokens: [70, 80] },
  '/tokenizer_info': undefined,
  '/v1/messages/count_tokens': { messages },
  '/v1/responses/input_tokens': { input: 'Hi' },
};

const demo = loadModel('examples/demo');
const router = tokenizeRouter({
  resolver(name) {
    if (name === 'unloaded') throw new TokenizeError('model_unavailable', 'Not loaded.');
    if (name === 'faulty') throw new Error('A fault in the host.');
    return name === 'demo' ? demo : undefined;
  },
  fallthrough: false,
  limits: { bodyBytes: 1000 },
  logger: { warn() {}, error() {} },
});
const app = express().use(router);
afterAll(() => router.close());

const send = (path, model, body) =>
  body
    ? request(app)
        .post(path)
        .send({ model, ...body })
    : request(app).get(path).query({ model });

test('the document lists exactly the routes of the router', () => {
  const listed = Object.entries(document.paths).map(([path, item]) => `${Object.keys(item)} ${path}`);
  const routes = router.stack.flatMap(({ route }) => route ?? []);
  expect(listed).toEqual(routes.map((route) => `${route.stack[0].method} ${route.path[0]}`));
});

test('its references and its schemas are the same set', () => {
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"(.*?)"/g)].map(([, ref]) => ref);
  const schemas = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(new Set(references)).toEqual(new Set(schemas));
});

describe.each(Object.entries(VALID))('%s', (path, valid) => {
  const cases = [
    [200, 'demo', valid],
    [404, 'other', valid],
    [500, 'faulty', valid],
    [503, 'unloaded', valid],
    ...(valid ? [[400, 'demo', {}]] : []),
    ...(valid ? [[413, 'demo', { ...valid, padding: 'x'.repeat(1000) }]] : []),
  ];
  test.each(cases)('describes the real %i', async (status, model, body) => {
    const reply = await send(path, model, body);
    expect(reply.status).toBe(status);
    expect(faultsOf(path, reply, body)).toEqual([]);
  });
});

test.each([
  { prompt: ['Hi', 'there'], ...everything },
  { messages, tools: [{ type: 'function', function: { name: 'f' } }], ...everything },
  { prompt: 'Hi', return_tokens: false },
])('describes the reply to %j', async (body) => {
  const reply = await send('/tokenize', 'demo', body).expect(200);
  expect(faultsOf('/tokenize', reply, body)).toEqual([]);
});

test('a reply of another shape does not pass', async () => {
  const reply = await send('/detokenize', 'demo', VALID['/detokenize']);
  expect(faultsOf('/tokenize', reply)).toMatchObject([{ keyword: 'required' }]);
});
