import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { brotliCompressSync } from 'node:zlib';
import express from 'express';
import { contextGuard, loadModel, tokenizeRouter } from '../../lib';
import { DEMO, demoOracle, quietLogger } from '../support/models';
import { JSON_TYPE, post, postBytes, until, useServers } from '../support/servers';

const listen = useServers();
const GUARDED = '/v1/completions';
/** Over-long for the model, and cheap to count. */
const bodyOf = (size, more = {}) => JSON.stringify({ prompt: 'a b c d e f g h i j', ...more }).padEnd(size);
const LARGE = bodyOf(300_000);
let demo;
beforeAll(async () => {
  demo = await loadModel(DEMO, { maxModelLen: 5 });
});

/** A request that names a model keeps its share until the spec calls what is in `held`. */
async function host(limits) {
  const [held, events, requests, logger] = [[], [], [], quietLogger()];
  const resolver = (name) => (name ? new Promise((resolve) => held.push(() => resolve(demo))) : demo);
  const options = { resolver, logger, workers: 0, limits: { inFlightBytes: 500_000, ...limits } };
  options.onRequest = (event) => events.push(event);
  const note = (req, _res, next) => requests.push(req) && next();
  const url = await listen(express().use(note, tokenizeRouter(options), contextGuard(options), (_, res) => res.end()));
  return { url, held, events, requests, logger };
}

/** Sends the start of a large body. */
function startUpload(url, size) {
  const req = request(url, { method: 'POST', headers: { ...JSON_TYPE, 'content-length': LARGE.length } });
  req.on('error', () => {}).write(LARGE.slice(0, size));
  return { req, status: once(req, 'response').then(([res]) => res.statusCode) };
}

it.each([
  ['with a length', LARGE, {}],
  ['in chunks', LARGE.match(/.{1,50000}/g), {}],
  ['compressed', brotliCompressSync(LARGE), { 'content-encoding': 'br' }],
])('counts every request of a flood %s, though only one fits at a time', async (_, body, headers) => {
  const { url } = await host();
  const replies = await Promise.all(Array.from({ length: 20 }, () => postBytes(url + GUARDED, body, headers)));
  expect(replies.map(({ body }) => body?.error.code)).toEqual(Array(20).fill('context_length_exceeded'));
});

it.each([GUARDED, '/tokenize'])('makes %s wait unread, and refuses it at the deadline', async (path) => {
  const { url, held, requests, logger } = await host({ waitMs: 200 });
  const first = postBytes(url + path, bodyOf(300_000, { model: 'held' }));
  await until(() => held.length === 1);
  const late = [1, 2].map(() => postBytes(url + path, bodyOf(3e6)));
  await until(() => requests[2]?.readableLength > 0);
  expect(requests[2].socket.bytesRead).toBeLessThan(300_000);
  for (const reply of await Promise.all(late))
    expect(reply).toMatchObject({
      status: 503,
      headers: { 'retry-after': '1' },
      body: { error: { code: 'overloaded' } },
    });
  expect(logger.warn.mock.calls).toEqual([[expect.stringContaining('limits.inFlightBytes')]]);
  expect((await post(url + path, { prompt: 'a' })).status).toBe(200);

  held[0]();
  expect((await postBytes(url + path, LARGE)).status).toBe((await first).status);
});

it('gives no share for a promise of bytes', async () => {
  const { url, requests } = await host({ waitMs: 1 });
  const uploads = [1, 2, 3].map(() => startUpload(url + GUARDED, 10));
  await until(() => requests.length === 3);
  expect((await postBytes(url + GUARDED, LARGE)).status).toBe(400);
  for (const { req } of uploads) req.write(LARGE.slice(10, 11));
  for (const { req, status } of uploads) {
    req.end(LARGE.slice(11));
    expect(await status).toBe(400);
  }
});

it('answers a stalled upload with 408, and does not pass it on', async () => {
  const { url, events } = await host({ stallMs: 50 });
  expect(await startUpload(url + GUARDED, 290_000).status).toBe(408);
  expect(events).toMatchObject([{ outcome: 'request_timeout', passedOn: false }]);
});

it('lets an upload trickle until another request waits for its room', async () => {
  const { url, events } = await host({ stallMs: 300 });
  const { req, status } = startUpload(url + GUARDED, 290_000);
  const trickle = setInterval(() => req.write(' '), 10);
  await setTimeout(700);
  const eventsWhileAlone = events.length;
  const waiting = await postBytes(url + GUARDED, LARGE);
  clearInterval(trickle);
  expect([eventsWhileAlone, await status, waiting.status]).toEqual([0, 408, 400]);
});

it('keeps one unread reply at most over the limit, and cuts it off for a client that reads', async () => {
  const { url, requests } = await host({ stallMs: 300 });
  const tokens = Array(1_500_000).fill(0);
  const unread = request(`${url}/detokenize`, { method: 'POST', headers: JSON_TYPE }).end(JSON.stringify({ tokens }));
  const [stalled] = await once(unread, 'response');
  const reply = await post(`${url}/detokenize`, { tokens: tokens.slice(0, 50_000) });
  expect(requests[0].res.destroyed).toBe(true);
  expect(reply.body.prompt).toBe((await demoOracle.decode([0])).repeat(50_000));
  await expect(stalled.toArray()).rejects.toThrow('aborted');
});

it('frees the share of a client that leaves in mid-upload', async () => {
  const { url, events, requests } = await host({ waitMs: 1 });
  const { req, status } = startUpload(url + GUARDED, 290_000);
  await until(() => requests[0]?.socket.bytesRead > 290_000);
  req.destroy();
  await expect(status).rejects.toThrow();
  await until(() => events.length === 1);
  expect([events[0].outcome, (await postBytes(url + GUARDED, LARGE)).status]).toEqual(['client_gone', 400]);
});
