// Every other path that users call, from 100 bytes to 8 MB: the median time of one call, with new text each time.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import express from 'express';
import { createModel, loadModel, tokenizeRouter } from 'tokenize-router';
import { textSource, tool } from './bodies.mjs';
import { folderOf } from './inputs.mjs';
import { median, printTable } from './support.mjs';

const SIZES = { '100 B': 100, '10 kB': 1e4, '150 kB': 15e4, '1 MB': 1e6, '8 MB': 8e6 };
const source = await textSource('english');
const prose = (size) => (size > 1e6 ? source(1e6) + prose(size - 1e6) : source(size));

const settings = { maxModelLen: 131072 };
const definition = JSON.parse(readFileSync(`${folderOf('qwen3')}/tokenizer.json`, 'utf8'));
const models = {
  qwen: await loadModel(folderOf('qwen3'), settings),
  gemma: await loadModel(folderOf('gemma3'), settings),
  general: await createModel({ 'tokenizer.json': { ...definition, normalizer: { type: 'NFKC' } } }, settings),
};
const server = express()
  .use(tokenizeRouter({ models, defaultModel: 'qwen' }))
  .listen(0, '127.0.0.1');
await once(server, 'listening');

/** Each path prepares its input, and returns the call to time. */
const posting = (path, bodyFor) => async (size) => {
  const value = await bodyFor(size);
  const body = Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
  return async () => {
    const headers = { 'content-type': 'application/json' };
    const [res] = await once(
      request({ host: '127.0.0.1', port: server.address().port, path, method: 'POST', headers }).end(body),
      'response',
    );
    const reply = await buffer(res);
    if (res.statusCode !== 200) throw Object.assign(new Error(reply), { status: res.statusCode });
  };
};
const calling = (method, inputFor) => async (size) => {
  const input = await inputFor(size);
  return () => method(input);
};

const times = (count, make) => Array.from({ length: Math.ceil(count) }, (_, at) => make(at));
const chat = (size) => ({
  messages: times(size / 500, (at) => ({ role: at % 2 ? 'assistant' : 'user', content: prose(Math.min(size, 500)) })),
});
const idsOf = (name) => async (size) => [...(await models[name].encode(prose(size)))];
const withTools = (minimum) => (size) =>
  JSON.stringify({
    ...chat(100),
    tools: times(size / 600, (at) => tool(at, prose, { level: { type: 'number', minimum: 77 } })),
  }).replaceAll(':77}', `:${minimum}}`);
const prompting = (fields) => posting('/tokenize', (size) => ({ prompt: prose(size), ...fields }));

const PATHS = {
  '`model.encode`': calling(
    (text) => models.qwen.encode(text),
    (size) => Buffer.from(prose(size)).toString(),
  ),
  '`model.decode`': calling((ids) => models.qwen.decode(ids), idsOf('qwen')),
  '`model.decode`, Gemma': calling((ids) => models.gemma.decode(ids), idsOf('gemma')),
  '`model.tokenizeChat`': calling((body) => models.qwen.tokenizeChat(body), chat),
  Prompt: prompting({}),
  'Prompt, count only': prompting({ return_tokens: false }),
  'Prompt, `token_strs`': prompting({ return_token_strs: true }),
  'Prompt, offsets': prompting({ return_offsets: true }),
  'Prompt, general engine': prompting({ model: 'general' }),
  'Batch of 100-byte prompts': posting('/tokenize', (size) => ({ prompt: times(size / 100, () => prose(100)) })),
  'Chat of 500-byte messages': posting('/tokenize', chat),
  Tools: posting('/tokenize', withTools('1')),
  'Tools with floats': posting('/tokenize', withTools('1.0')),
  'Anthropic count': posting('/v1/messages/count_tokens', chat),
  'Responses count': posting('/v1/responses/input_tokens', (size) => ({ input: chat(size).messages })),
  '/detokenize': posting('/detokenize', async (size) => ({ tokens: await idsOf('qwen')(size) })),
  '/detokenize, Gemma': posting('/detokenize', async (size) => ({
    model: 'gemma',
    tokens: await idsOf('gemma')(size),
  })),
};

async function milliseconds(prepare, size) {
  const durations = [];
  for (let run = 0; run < Math.min(600, Math.max(5, 3e6 / size)); run++) {
    const call = await prepare(size);
    const start = performance.now();
    await call();
    durations.push(performance.now() - start);
  }
  return median(durations);
}

const overLimit = (error) => (error.status === 413 ? 'over the limit' : Promise.reject(error));
const rows = [];
for (const [name, prepare] of Object.entries(PATHS)) {
  const row = [name];
  for (const size of Object.values(SIZES)) row.push(await milliseconds(prepare, size).catch(overLimit));
  rows.push(row);
}
printTable('Milliseconds a call, by the size of the text', ['Path', ...Object.keys(SIZES)], rows);
server.close().closeAllConnections();
