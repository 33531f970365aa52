// A host with default settings and a few routes of its own. Usage: node --expose-gc server.mjs PORT
import express from 'express';
import { contextGuard, modelResolver, tokenizeRouter } from 'tokenize-router';
import { folderOf } from '../inputs.mjs';

const threads = [];
process.on('worker', (thread) => threads.push(thread));

const resolver = modelResolver({ model: { source: folderOf(process.env.MODEL ?? 'qwen3'), maxModelLen: 131072 } });
await resolver.ready;

express()
  .use(tokenizeRouter({ resolver, trustRequestChatTemplate: true, fallthrough: false }))
  .use(contextGuard({ resolver, refuseUncountable: true }))
  .get('/health', (_req, res) => res.end())
  .get('/memory', (_req, res) => {
    globalThis.gc();
    const { rss, heapUsed } = process.memoryUsage();
    res.json({ resident: rss / 1e6, heap: heapUsed / 1e6, peak: (process.resourceUsage().maxRSS * 1024) / 1e6 });
  })
  .get('/kill-worker', async (_req, res) =>
    res.json(await threads.findLast(({ threadId }) => threadId > 0).terminate()),
  )
  .use((req, res) => req.resume() && res.json({}))
  .listen(Number(process.argv[2]), '127.0.0.1');
