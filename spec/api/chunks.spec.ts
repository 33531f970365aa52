import express from 'express';
import { contextGuard, loadModel, tokenizeRouter } from '../../lib';
import { Chunks } from '../../lib/api/body/chunks';
import { ExactJson } from '../../lib/api/exact-json';
import { jsonBodyIn, readModelName } from '../../lib/api/json-body';
import { dumps } from '../../lib/python/json-dumps';
import { BUDGET } from '../chat/helpers';
import { DEMO, demoOracle, PLAIN_TEMPLATE, quietLogger } from '../support/models';
import { echo, postBytes, useServers } from '../support/servers';

const listen = useServers();

function cut(text, count = 5) {
  const bytes = Buffer.from(text);
  const size = Math.ceil(bytes.length / count);
  return Array.from({ length: count }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

it("reads a body's own bytes after another's have been lent", () => {
  const texts = [1, 2].map((it) => `\ufeff{"model":"m${it}","tools":[{"n":${it}.0}],"padding":"${'.'.repeat(9000)}"}`);
  const bodies = texts.map((text) => jsonBodyIn(new Chunks(cut(text), Buffer.byteLength(text))));
  const parsed = bodies.map((body) => new ExactJson(body, BUDGET));
  expect(parsed.map((json) => dumps(json.dict(json.value.tools[0], ['tools', 0])))).toEqual([
    '{"n": 1.0}',
    '{"n": 2.0}',
  ]);
  expect(bodies.map((body) => readModelName(body, BUDGET))).toEqual(['m1', 'm2']);
  expect(bodies.map((body) => Buffer.from(structuredClone(body).bytes).toString())).toEqual(texts);
});

describe('bodies that come in chunks, and at once', () => {
  const texts = [...'abcdef'].map((letter, at) => `${letter}é word\n`.repeat([7000, 30_000, 90_000][at % 3]));
  const chatOf = (content) => ({ messages: [{ role: 'user', content }], max_tokens: 2e6 });
  let url;

  beforeAll(async () => {
    const model = await loadModel(DEMO, { chatTemplate: PLAIN_TEMPLATE, maxModelLen: 1e6 });
    const options = { resolver: () => model, logger: quietLogger() };
    url = await listen(express().use(tokenizeRouter(options), contextGuard({ ...options, overflow: 'clamp' }), echo));
  });

  const postAll = (path, bodyOf) =>
    Promise.all(texts.map((text) => postBytes(url + path, cut(JSON.stringify(bodyOf(text))))));

  it('each get their own ids, in replies of one slice or many', async () => {
    const [prompts, chats] = await Promise.all([
      postAll('/tokenize', (prompt) => ({ prompt })),
      postAll('/tokenize', chatOf),
    ]);
    for (const [at, text] of texts.entries()) {
      expect(prompts[at].body.tokens.join() === (await demoOracle.encode(text)).join()).toBe(true);
      expect(chats[at].body.tokens.join() === (await demoOracle.encode(`user: ${text}\n`, false)).join()).toBe(true);
    }
  });

  it('go on whole behind the guard, as sent or with a lower limit', async () => {
    const [same, lowered] = await Promise.all([
      postAll('/v1/chat/completions', (text) => ({ ...chatOf(text), max_tokens: 1 })),
      postAll('/v1/chat/completions', chatOf),
    ]);
    for (const [at, text] of texts.entries()) {
      const room = 1e6 - (await demoOracle.encode(`user: ${text}\n`, false)).length;
      expect(same[at].bytes.toString() === JSON.stringify({ ...chatOf(text), max_tokens: 1 })).toBe(true);
      expect(lowered[at].bytes.toString() === JSON.stringify({ ...chatOf(text), max_tokens: room })).toBe(true);
    }
  });
});
