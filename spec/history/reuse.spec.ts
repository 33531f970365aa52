import express from 'express';
import * as fc from 'fast-check';
import { contextGuard, createModel, loadModel, tokenizeRouter } from '../../lib';
import { Reading } from '../../lib/api/reading';
import { Encoder } from '../../lib/tokenizer/bpe/run/encoder';
import { seeded } from '../support/hard-text';
import { DEMO, definitionIn, quietLogger, realFolder } from '../support/models';
import { postBytes, useServers } from '../support/servers';
import { filesOf } from '../tokenizer/files/support';
import { bodyFor, RENDER_PATHS, traffic } from './conversations';

const listen = useServers();
const encode = jest.spyOn(Encoder.prototype, 'encode');
const serve = (model, options = {}) => {
  const shared = { resolver: () => model, logger: quietLogger(), ...options };
  const count = (_req, res) => res.json(res.locals.tokenCount);
  return listen(
    express().use(
      tokenizeRouter({ ...shared, render: true }),
      contextGuard({ ...shared, refuseTooLong: false }),
      count,
    ),
  );
};

/** The reply, and how many characters were encoded for it. */
async function send(url, body, headers) {
  encode.mockClear();
  const { status, body: reply } = await postBytes(url, body, headers);
  const segments = encode.mock.calls.flatMap(([encoded]) => encoded);
  return { status, reply, encoded: segments.reduce((sum, { text = '' }) => sum + text.length, 0) };
}

const MODELS = {
  Qwen3: () => loadModel(realFolder('qwen3')),
  'Llama 3.1': () => loadModel(realFolder('llama3_1')),
  Harmony: () =>
    createModel({ 'tokenizer.json': definitionIn(realFolder('gptoss')), 'config.json': { model_type: 'gpt_oss' } }),
  'DeepSeek V4': () => loadModel(realFolder('deepseek_v3'), { tokenizerMode: 'deepseek_v4' }),
  'DeepSeek V3.2': () => loadModel(realFolder('deepseek_v3'), { tokenizerMode: 'deepseek_v32' }),
  'DeepSeek V4.1': () => loadModel(realFolder('deepseek_v3'), { tokenizerMode: 'deepseek_v41' }),
  Mistral: () => createModel(filesOf('tekken v13'), { maxModelLen: 1e6 }),
};

it.each(Object.keys(MODELS))('gives the ids that it gives without reuse, with %s', async (name) => {
  const model = await MODELS[name]();
  const [reusing, plain] = [await serve(model), await serve(model, { reuse: false })];
  const work = { reusing: 0, plain: 0 };
  await fc.assert(
    fc.property(traffic, async (requests) => {
      for (const turns of requests) {
        for (const [api, path] of Object.entries(RENDER_PATHS)) {
          const body = bodyFor(api, turns);
          const [got, expected] = [await send(reusing + path, body), await send(plain + path, body)];
          expect([got.status, expected.status]).toEqual([200, 200]);
          expect(got.reply.token_ids.join()).toBe(expected.reply.token_ids.join());
          work.reusing += got.encoded;
          work.plain += expected.encoded;
        }
      }
    }),
    seeded(3),
  );
  expect(work.reusing).toBeLessThan(work.plain * 0.6);
});

describe.each(Object.entries(RENDER_PATHS))('%s, sent again', (api, path) => {
  const turnsWith = (result) =>
    Array.from({ length: 6 }, (_, at) => ({
      said: `${at} words `.repeat(99),
      result: at + result,
      number: '1',
      calls: true,
    }));
  let url;
  beforeAll(async () => {
    url = (await serve(await loadModel(DEMO))) + path;
  });

  it('has none of its texts checked a third time', async () => {
    const body = bodyFor(api, turnsWith('more '.repeat(99)));
    const check = jest.spyOn(Reading.prototype, 'text');
    const checked = [];
    for (let count = 0; count < 3; count++) {
      expect((await send(url, body)).status).toBe(200);
      checked.push(check.mock.calls.some(([text]) => text.length > 0));
      check.mockClear();
    }
    check.mockRestore();
    expect(checked).toEqual([true, true, false]);
  });

  it('is refused every time for half a character', async () => {
    const body = bodyFor(api, turnsWith('\ud83d more '.repeat(99)));
    for (let count = 0; count < 4; count++) expect((await send(url, body)).reply.error.message).toMatch(/surrogate/);
  });
});

describe('a conversation that was sent three times', () => {
  let demo;
  let serial = 0;
  beforeAll(async () => {
    demo = await loadModel(DEMO);
  });

  /** Whether the work is reused for a fourth request that differs so. */
  async function isReused(options, { headers, fields, path = '/tokenize' } = {}) {
    const url = await serve(demo, options);
    const turns = Array.from({ length: 9 }, () => ({
      said: `${serial++} words `.repeat(99),
      result: `${serial++} more `.repeat(99),
    }));
    const credentials = { authorization: 'Bearer a', 'x-api-key': 'a' };
    const body = (more) => bodyFor('chatCompletions', turns, { tools: null, cache_salt: 'a', ...more });
    const first = await send(`${url}/tokenize`, body(), credentials);
    for (let count = 0; count < 2; count++) await send(`${url}/tokenize`, body(), credentials);
    const { reply, encoded } = await send(url + path, body(fields), { ...credentials, ...headers });
    expect(reply.count ?? reply.promptTokens).toBe(first.reply.count);
    return encoded < first.encoded / 10;
  }

  it.each([
    ['the same client', {}, {}, true],
    ['the guard', {}, { path: '/v1/chat/completions' }, true],
    ['another Authorization', {}, { headers: { authorization: 'Bearer b' } }, false],
    ['another x-api-key', {}, { headers: { 'x-api-key': 'b' } }, false],
    ['another cache_salt', {}, { fields: { cache_salt: 'b' } }, false],
    ['reuse: false', { reuse: false }, {}, false],
    ['another key in one scope', { reuse: () => 'all' }, { headers: { authorization: 'Bearer b' } }, true],
    ['another scope', { reuse: (req) => req.get('x-team') ?? '' }, { headers: { 'x-team': 'b' } }, false],
    ['no scope', { reuse: () => undefined }, {}, false],
    ['too low a limit', { limits: { reuseBytes: 1000 } }, {}, false],
  ])('with %s', async (_, options, change, expected) => expect(await isReused(options, change)).toBe(expected));
});
