import express from 'express';
import { createModel, tokenizeRouter } from '../../../lib';
import { post, postBytes, useServers } from '../../support/servers';
import { chats, filesOf, models, prompts } from './support';

const serve = useServers();

describe.each(Object.keys(models))('%s', (name) => {
  const recorded = models[name];
  let model;
  let url;

  beforeAll(async () => {
    model = await createModel(filesOf(name), { workers: 0 });
    url = await serve(
      express().use(tokenizeRouter({ models: { m: model }, render: true, fallthrough: false, workers: 0 })),
    );
  }, 60_000);

  it('runs on the expected engine', () => {
    expect(model.engine).toBe(name.includes('user-defined') ? 'general' : 'bpe');
  });

  it("gives vLLM's ids, pieces and text", async () => {
    for (const [at, prompt] of prompts.entries()) {
      const { tokens, token_strs: pieces } = (await post(`${url}/tokenize`, { prompt, return_token_strs: true })).body;
      const decoded = (await post(`${url}/detokenize`, { tokens })).body.prompt;
      expect({ prompt, tokens, pieces, decoded }).toMatchObject({ prompt, ...recorded.prompts[at] });
    }
  }, 60_000);

  if (recorded.chats.length === 0) return;

  it("gives vLLM's ids for chats on every API, and refuses what it refuses", async () => {
    const wrong = [];
    for (const [at, [route, body]] of chats.entries()) {
      const { status, body: reply } = await postBytes(url + route, body.replace('{', '{"model":"m",'));
      const expected = recorded.chats[at];
      const isRight = typeof expected === 'string' ? status === 400 : String(reply.token_ids) === String(expected);
      if (isRight) continue;
      const show = (answer) => (typeof answer === 'string' ? answer : model.decode(answer));
      wrong.push({ body, vllm: await show(expected), ours: await show(reply.token_ids ?? reply.error.message) });
    }
    expect(wrong).toEqual([]);
  }, 60_000);
});
