import { request } from 'node:http';
import { inspect } from 'node:util';
import express from 'express';
import { tokenizeRouter } from '../../lib';
import { quietLogger } from '../support/models';
import { JSON_TYPE, postBytes, until } from '../support/servers';
import { requestOf, useUpstreams } from './stand-in';

const { listen, standIn, front, proven } = useUpstreams();
const [prompt, chat] = ['prompt', 'chat'].map((name) => requestOf('python, other flags', name));
const onPost = (act) => (req, res) => req.method === 'POST' && (act(res, req) ?? true);

test('with the server down, what is proven is served and the rest is a 503', async () => {
  const { server, send, ask, resolver, logger } = await proven('python, other flags', {
    listEveryMs: 20,
    proveEveryMs: 20,
  });
  server.fault = (_req, res) => res.destroy();
  await until(() => resolver.status()[0].error);
  expect((await send(prompt)).body.tokens).toEqual(prompt.expected.ids);
  for (const { status, body } of [await send(chat), await ask('/tokenize', { model: 'new', prompt: 'a' })]) {
    expect([status, body.error.code]).toEqual([503, 'model_unavailable']);
    expect(body.error.message).not.toContain('127.0.0.1');
  }
  expect(logger.error).toHaveBeenCalledTimes(1);
  server.fault = undefined;
  expect((await send(chat)).body.tokens).toEqual(chat.expected.ids);
});

test('a server that starts late is found', async () => {
  const server = await standIn('python, other flags', (_req, res) => res.writeHead(503).end());
  const { send, resolver } = await front(server.url, { listEveryMs: 20 });
  await expect(resolver.ready).rejects.toThrow(/cannot be read/);
  expect((await send(prompt)).status).toBe(503);
  server.fault = undefined;
  await until(async () => (await send(prompt)).status === 200);
});

test.each([
  ['never answers', () => true],
  ['stops in its reply', (res) => res.write('{')],
  ['sends too much', (res) => res.end(JSON.stringify({ tokens: Array(9000).fill(1) }))],
  ['sends no JSON', (res) => res.end('<html>')],
  ['sends no ids', (res) => res.end('{"tokens":[1.5]}')],
  ['fails', (res) => res.writeHead(500).end()],
  ['is busy', (res) => res.writeHead(429).end()],
])('a server that %s gives a 503', async (_name, act) => {
  const server = await standIn('python', onPost(act));
  const { send, resolver } = await front(server.url, { timeoutMs: 300, replyBytes: 10_000, listEveryMs: 20 });
  await until(() => resolver.names.length > 0);
  expect((await send(prompt)).status).toBe(503);
  expect(server.calls.filter(({ body }) => body)).toHaveLength(1);
});

test('other calls to a busy server do not get a request past the guard', async () => {
  const server = await standIn(
    'python',
    onPost(() => true),
  );
  const { send } = await front(server.url, { timeoutMs: 500, concurrency: 1 });
  const guarded = { ...prompt, path: '/v1/completions' };
  const first = send(guarded);
  await until(() => server.calls.some(({ body }) => body));
  expect((await send(guarded)).status).toBe(503);
  // The first had the server to itself, which is therefore down.
  expect((await first).body).toMatchObject({ counted: false, reason: 'model_unavailable' });
  server.fault = onPost((res) => res.writeHead(429).end());
  expect((await send(guarded)).status).toBe(503);
});

test('a probe on which the server fails is not proven', async () => {
  const { server, status } = await proven('python', { proveEveryMs: 20 });
  server.fault = (_req, res) => server.calls.at(-1).body.includes('"tool_calls"') && res.writeHead(500).end();
  await until(() => status().asked.chats);
  expect(status().local).toEqual(['prompts', 'decoding']);
});

test('a redirect is not followed', async () => {
  const other = await standIn('python');
  const redirect = (res, req) => res.writeHead(307, { location: other.url + req.url }).end();
  const { send } = await front((await standIn('python', onPost(redirect))).url);
  expect((await send(prompt)).status).toBe(503);
  expect(other.calls).toEqual([]);
});

test('calls are bounded, and end when their clients leave', async () => {
  const open = new Set();
  const hold = (res) => open.add(res.on('close', () => open.delete(res)));
  const server = await standIn('python', onPost(hold));
  const { url, events } = await front(server.url, { concurrency: 2 });
  const clients = Array.from({ length: 6 }, () =>
    request(`${url}/tokenize`, { method: 'POST', headers: JSON_TYPE })
      .on('error', () => {})
      .end(prompt.body),
  );
  await until(() => open.size >= 2);
  // A whole request later, a third call would have arrived.
  await postBytes(`${url}/tokenize`, '{}');
  expect(open.size).toBe(2);
  for (const client of clients) client.destroy();
  await until(() => open.size === 0 && events.filter(({ outcome }) => outcome === 'client_gone').length === 6);
});

test("only the configured key is sent, and it shows nowhere, even in the server's own errors", async () => {
  const server = await standIn('python');
  const app = await front({ url: server.url, apiKey: 'sk-"ours"\n' }, { listEveryMs: 20 });
  const seen = [await app.send(prompt, { authorization: 'Bearer theirs', 'x-api-key': 'theirs', cookie: 'theirs' })];
  for (const status of [400, 500, 401, 503]) {
    server.fault = (req, res) => res.writeHead(status).end(JSON.stringify({ message: req.headers.authorization }));
    seen.push(await app.send(prompt));
    await until(() => app.resolver.status()[0].error);
  }
  expect(seen.map(({ status }) => status)).toEqual([200, 400, 503, 503, 503]);
  expect(new Set(server.calls.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer sk-"ours"']));
  expect(JSON.stringify(server.calls)).not.toContain('theirs');
  const { logger, events, resolver } = app;
  const shown = [
    seen.map(({ body }) => body),
    logger.error.mock.calls,
    logger.warn.mock.calls,
    events,
    resolver.status(),
  ];
  expect(inspect(shown, { depth: null })).not.toMatch(/sk-.*ours/);
  expect(seen[1].body.error.message).toContain('Bearer ***');
});

test.each([1, 2])('a ring of %i routers does not loop', async (size) => {
  let posts = 0;
  const apps = Array.from({ length: size }, () =>
    express()
      .get('/v1/models', (_req, res) => res.json({ data: [{ id: 'm', max_model_len: 9 }] }))
      .get('/tokenizer_info', (_req, res) => res.sendStatus(404))
      .post('/tokenize', (_req, _res, next) => {
        posts++;
        next();
      }),
  );
  const urls = await Promise.all(apps.map(listen));
  const routers = apps.map((_app, at) => tokenizeRouter({ upstream: urls[(at + 1) % size], logger: quietLogger() }));
  for (const [at, app] of apps.entries()) app.use(routers[at]);
  await Promise.all(routers.map(({ ready }) => ready));
  expect((await postBytes(`${urls[0]}/tokenize`, prompt.body)).status).toBe(503);
  expect(posts).toBe(size + 1);
  await Promise.all(routers.map((router) => router.close()));
});
