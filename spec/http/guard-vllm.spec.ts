import express from 'express';
import { contextGuard, createModel, modelResolver } from '../../lib';
import { post, useServers } from '../support/servers';
import { cases, models, tokenizer } from './fixtures/vllm-guard.json';

const listen = useServers();
const urls = {};

beforeAll(async () => {
  const served = {};
  for (const [name, files] of Object.entries(models))
    served[name] = await createModel({ 'tokenizer.json': tokenizer, ...files });
  const resolver = modelResolver(served);
  const show = (req, res) => res.json({ count: res.locals.tokenCount, forwarded: req.body });
  for (const overflow of [undefined, 'refuse', 'clamp'])
    urls[overflow] = await listen(express().use(contextGuard({ resolver, overflow }), express.json(), show));
});

const ask = (overflow, { model, path, body }) => post(urls[overflow] + path, { model, ...body });
const limitIn = (body) => body.max_completion_tokens ?? body.max_output_tokens ?? body.max_tokens;
const titled = cases.map((each) => [`${each.model} ${each.path} ${JSON.stringify(each.body)}`, each]);

it.each(titled)('decides as vLLM did: %s', async (_, recorded) => {
  const { status, body } = await ask(undefined, recorded);
  expect([status, body.count?.promptTokens]).toEqual([recorded.status, recorded.promptTokens]);
});

const served = titled.filter(([, { status, body }]) => status === 200 && limitIn(body));

it.each(served)('clamps to what vLLM allowed, and can refuse what it lowered: %s', async (_, recorded) => {
  expect(limitIn((await ask('clamp', recorded)).body.forwarded)).toBe(recorded.maxTokens);
  expect((await ask('refuse', recorded)).status).toBe(recorded.maxTokens < limitIn(recorded.body) ? 400 : 200);
});
