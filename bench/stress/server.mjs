// A host with default settings and a few routes of its own. Usage: node --expose-gc server.mjs LIMITS PORT
import express from 'express';
import { contextGuard, loadModel, tokenizeRouter } from 'tokenize-router';
import { folderOf } from '../inputs.mjs';

const threads = [];
process.on('worker', (thread) => threads.push(thread));

// Not `maxRSS`, which starts at that of the parent.
let peak = 0;
setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10);

const models = new Map();
const load = async (name, folder) => void models.set(name, await loadModel(folder, { maxModelLen: 131072 }));
await load('model', folderOf(process.env.MODEL ?? 'qwen3'));

const options = {
  resolver: (name) => models.get(name),
  defaultModel: 'model',
  limits: JSON.parse(process.argv[2]),
  logger: { warn() {}, error() {} },
};

express()
  .get('/health', (_req, res) => res.end())
  .use(tokenizeRouter({ ...options, trustRequestChatTemplate: true, fallthrough: false }))
  .use(contextGuard(options))
  .get('/memory', (_req, res) => {
    globalThis.gc();
    const { rss, heapUsed } = process.memoryUsage();
    res.json({ pid: process.pid, resident: rss / 1e6, heap: heapUsed / 1e6, peak: Math.max(peak, rss) / 1e6 });
  })
  .get('/load', ({ query }, res) =>
    load(query.name, query.folder).then(
      () => res.json({}),
      ({ status, message }) => res.status(status).json({ error: { message } }),
    ),
  )
  .get('/drop', ({ query }, res) => res.json(models.delete(query.name)))
  .get('/kill-worker', async (_req, res) =>
    res.json(await threads.findLast(({ threadId }) => threadId > 0).terminate()),
  )
  .use((req, res) => req.resume() && res.json({ passedOn: true }))
  .listen(Number(process.argv[3]), '127.0.0.1');
