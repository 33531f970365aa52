// The servers under test. Usage: node server.mjs ours|bare PORT
import express from 'express';
import { contextGuard, modelResolver, tokenizeRouter } from 'tokenize-router';
import { folderOf } from '../inputs.mjs';

const [role, port] = process.argv.slice(2);
const app = express();
const answer = (_req, res) => res.json({ count: 0 });

if (role === 'ours') {
  const resolver = modelResolver({ qwen: { source: folderOf('qwen3'), maxModelLen: 262144 } });
  await resolver.ready;
  app.use(tokenizeRouter({ resolver, render: true }), contextGuard({ resolver, refuseUncountable: true }));
} else app.post('/tokenize', express.json(), answer);

// Stands in for a proxy, which takes the bytes without parsing them.
app.post('/v1/chat/completions', (req, res) => req.resume().on('end', () => answer(req, res)));
// Lets a profiler write its file.
process.once('SIGTERM', () => process.exit());
app.listen(Number(port), '127.0.0.1');
