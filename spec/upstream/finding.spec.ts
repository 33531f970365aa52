import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tokenizeRouter, upstreamResolver } from '../../lib';
import { until } from '../support/servers';
import { useStandInHub } from '../support/stand-in-hub';
import { requestOf, useUpstreams } from './stand-in';

const { folders, standIn, front } = useUpstreams();
const hub = useStandInHub();
const prompt = requestOf('python', 'prompt');
const card = { id: 'm', root: '/models/text', parent: null, max_model_len: 4096 };

async function listing(...cards) {
  return Object.assign(await standIn('python'), { cards });
}

test('a root that is a Hub id is loaded from the Hub', async () => {
  const files = readdirSync(folders.text).map((name) => [name, readFileSync(join(folders.text, name))]);
  hub.publish('acme/text', Object.fromEntries(files));
  const { status } = await front((await listing({ ...card, root: 'acme/text' })).url);
  expect(status()).toMatchObject({ source: 'acme/text', local: expect.arrayContaining(['prompts', 'chats']) });
});

test.each([
  ['an absolute path', () => folders.text, /names no Hub id/],
  ['a relative path that looks like a Hub id', () => 'examples/demo', /failed to load/],
])('a root that is %s is not opened', async (_name, root, reason) => {
  const { status, send, resolver } = await front((await listing({ ...card, root: root() })).url);
  expect(status().asked.prompts).toMatch(reason);
  expect((await resolver('m')).engine).toBe('upstream');
  expect((await send(prompt)).body.tokens).toEqual(prompt.expected.ids);
});

test('an adapter is answered as its parent, and models come and go', async () => {
  const server = await listing(card);
  const { resolver, ask } = await front({ url: server.url, sources: { m: folders.text } }, { listEveryMs: 20 });
  const body = { ...JSON.parse(prompt.body), model: 'tuned' };
  expect((await ask('/tokenize', body)).status).toBe(404);
  server.cards = [card, { id: 'tuned', root: '/adapters/tuned', parent: 'm', max_model_len: null }];
  await until(() => resolver.names.includes('tuned'));
  expect((await ask('/tokenize', body)).body).toMatchObject({ tokens: prompt.expected.ids, max_model_len: 4096 });
  expect(resolver.defaultModel).toBe('m');
  server.cards = [];
  await until(() => resolver.names.length === 0);
  expect((await ask('/tokenize', body)).status).toBe(404);
});

test('unknown names have the list read again, but no more than once a second', async () => {
  const server = await listing();
  const { resolver } = await front(server.url);
  server.cards = [card];
  const started = performance.now();
  let tries = 0;
  await until(async () => {
    await Promise.all(Array.from({ length: 20 }, () => resolver(`unknown ${tries++}`)));
    return resolver.names.includes('m');
  });
  const lists = server.calls.filter(({ path }) => path === '/v1/models');
  expect(lists.length).toBeLessThanOrEqual(2 + (performance.now() - started) / 1000);
});

test('of several servers, a name goes to the first that is up', async () => {
  const [first, second] = [await listing({ ...card, max_model_len: 1 }), await listing(card, { id: 'n' })];
  const { resolver } = await front([first.url, { url: new URL(second.url) }], { listEveryMs: 20 });
  expect([resolver.names, resolver.defaultModel]).toEqual([['m', 'n'], undefined]);
  expect((await resolver('m')).maxModelLen).toBe(1);
  first.fault = (_req, res) => res.destroy();
  await until(async () => (await resolver('m')).maxModelLen === 4096);
});

test('a name in sources that the server lacks is logged', async () => {
  const { logger } = await front({ url: (await listing(card)).url, sources: { typo: folders.text } });
  expect(logger.warn).toHaveBeenCalledWith(expect.stringMatching(/does not list \["typo"\].*lists \["m"\]/));
});

test.each([
  [[], /at least one server/],
  ['localhost:8000', /"url" must be a URL/],
  ['http://user:secret@127.0.0.1:1', /^(?!.*secret).*no credentials/],
  [{ url: 'http://127.0.0.1:1', apiKey: 'sec\nret' }, /^(?!.*sec).*"apiKey" must be/],
  [{ url: 'http://127.0.0.1:1', api_key: 'a' }, /Did you mean "apiKey"/],
  [{ url: 'http://127.0.0.1:1', sources: { m: { maxModelLen: 0 } } }, /sources\["m"\]: "maxModelLen"/],
])('%j is refused', (servers, message) => {
  expect(() => upstreamResolver(servers as never)).toThrow(message);
});

test('a router takes one of models, upstream and resolver', () => {
  expect(() => tokenizeRouter({ upstream: 'http://127.0.0.1:1', models: { m: folders.text } })).toThrow(/give either/);
});
