import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import express from 'express';
import { contextGuard, tokenizeRouter, upstreamResolver } from '../../lib';
import { quietLogger } from '../support/models';
import { postBytes, useServers } from '../support/servers';

const { FIXTURE, keyOf, layOut } = require('./recording');

/** Written by spec/oracles/upstream/record.mjs. */
export const { servers: RECORDED, extras } = JSON.parse(gunzipSync(readFileSync(FIXTURE)).toString());

/** A recorded request, and for most what the server itself makes of it. */
export const requestOf = (server, name) => [...RECORDED[server].requests, ...extras].find((it) => it.name === name);

export function useUpstreams() {
  const listen = useServers();
  const parent = mkdtempSync(join(tmpdir(), 'upstream-'));
  const folders = { text: layOut(parent, 'text'), vision: layOut(parent, 'vision') };
  const resolvers = [];
  afterEach(() => Promise.all(resolvers.splice(0).map((resolver) => resolver.close())));
  afterAll(() => rmSync(parent, { recursive: true }));

  /** Replays a real server, and another once `playing` is changed. `fault` gets each call first, and may take it. */
  async function standIn(playing, fault?) {
    const server = { playing, fault, calls: [], url: '', cards: undefined };
    server.url = await listen(async (req, res) => {
      const body = Buffer.concat(await req.toArray());
      server.calls.push({ path: req.url, headers: req.headers, body: body.toString() });
      if (server.fault?.(req, res)) return;
      if (server.cards && req.url === '/v1/models') return res.end(JSON.stringify({ data: server.cards }));
      const [status, text] = RECORDED[server.playing].replies[keyOf(req.method, req.url, body)] ?? [
        502,
        '{"message":"This call was not recorded."}',
      ];
      res.writeHead(status).end(text);
    });
    return server;
  }

  /** A router and a guard. What passes the guard is answered with its count. */
  async function front(upstream, options = {}) {
    const logger = quietLogger();
    const resolver = upstreamResolver(upstream, { workers: 0, logger, ...options });
    resolvers.push(resolver);
    const events = [];
    const common = { resolver, workers: 0, logger, onRequest: (event) => events.push(event) };
    const app = express()
      .use(tokenizeRouter({ ...common, render: true, fallthrough: false }), contextGuard(common))
      .use((_req, res) => res.json(res.locals.tokenCount));
    const url = await listen(app);
    await resolver.ready.catch(() => {});
    const send = ({ path, body }, headers?) => postBytes(url + path, body, headers);
    const ask = (path, value) => send({ path, body: JSON.stringify(value) });
    return { url, resolver, logger, events, send, ask, status: () => resolver.status()[0].models[0] };
  }

  /** A stand-in, and a front that has its files. */
  async function proven(playing, options?) {
    const server = await standIn(playing);
    const sources = { m: folders[RECORDED[playing].model] };
    return { server, ...(await front({ url: server.url, sources }, options)) };
  }

  return { listen, folders, standIn, front, proven };
}
