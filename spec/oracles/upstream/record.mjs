// Starts real servers on loopback, checks that a router in front of each gives that server's ids, and records their
// replies for the stand-in of spec/upstream. Build first. With names of servers as arguments, only those are recorded.
//
// VLLM, VLLM_RS, LLAMA_SERVER and PYTHON (which needs the gguf package) name the programs, if they are not on the PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import express from 'express';
import { tokenizeRouter } from '../../../dist/lib/index.js';
import { essenceOf, FIXTURE, keyOf, layOut } from '../../upstream/recording.js';
import { EXTRAS, REQUESTS, SERVERS, TEMPLATE } from './cases.mjs';

const { VLLM = 'vllm', VLLM_RS = 'vllm-rs', LLAMA_SERVER = 'llama-server', PYTHON = 'python' } = process.env;
const scratch = mkdtempSync(join(tmpdir(), 'upstream-'));
const templateFile = join(scratch, 'other.jinja');
writeFileSync(templateFile, TEMPLATE);

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

const send = (url, body) =>
  fetch(url, body?.length ? { method: 'POST', headers: { 'content-type': 'application/json' }, body } : {});

// The Rust server starts without an engine if it has an address to send generation to.
const noEngine = await listen((_req, res) => res.writeHead(503).end());
const COMMANDS = {
  python: (folder) => [...VLLM.split(' '), 'launch', 'render', folder, '--served-model-name', 'm'],
  rust: (folder) => [VLLM_RS, 'serve', folder, '--served-model-name', 'm', '--remote-generation-url', noEngine.url],
  llama(folder) {
    const file = join(scratch, 'model.gguf');
    execFileSync(PYTHON, ['bench/http/make-gguf.py', join(folder, 'tokenizer.json'), file]);
    return [LLAMA_SERVER, '--model', file, '--alias', 'm', '--no-warmup'];
  },
};

async function start({ program, flags }, folder) {
  const { port, url, close } = await listen();
  close();
  const [command, ...words] = [...COMMANDS[program](folder), ...flags, '--host', '127.0.0.1', '--port', `${port}`];
  const args = words.map((word) => word.replace('TEMPLATE_FILE', templateFile));
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', process.env.VERBOSE ? 'inherit' : 'ignore'] });
  process.on('exit', () => child.kill());
  while (!(await send(`${url}/v1/models`).catch(() => {}))?.ok) {
    assert.equal(child.exitCode ?? child.signalCode, null, 'The server ended. Set VERBOSE=1 to see why.');
    await setTimeout(300);
  }
  return { url, stop: () => child.kill() };
}

/** What the server itself makes of a request, by the route nearest to generation. Undefined if it has none. */
async function expectedOf(program, url, { path, body }) {
  const ask = async (route, text = body) => {
    const response = await send(url + route, text);
    return response.ok ? response.json() : undefined;
  };
  const { prompt, messages } = JSON.parse(body);
  if (path.endsWith('count_tokens'))
    return (await ask(path)) ?? { input_tokens: (await ask('/v1/messages/render')).token_ids.length };
  if (program !== 'llama')
    return messages ? ((await ask('/v1/chat/completions/render')) ?? ask('/tokenize')) : ask(path);
  if (path === '/detokenize') return { prompt: (await ask(path)).content };
  const content = messages ? (await ask('/apply-template')).prompt : prompt;
  return content && ask('/tokenize', JSON.stringify({ content, add_special: true }));
}

async function record(server) {
  const { program, model = 'text' } = server;
  const folder = layOut(scratch, model);
  const { url, stop } = await start(server, folder);
  const replies = {};
  const recorder = await listen(async (req, res) => {
    const body = Buffer.concat(await req.toArray());
    const response = await send(url + req.url, body);
    const text = (await response.text()).replaceAll(scratch, '/models');
    replies[keyOf(req.method, req.url, body)] = [response.status, text];
    res.writeHead(response.status).end(text);
  });

  const requests = [];
  for (const request of REQUESTS[model]) {
    const reply = await expectedOf(program, url, request);
    const places = request.path === '/tokenize' && { places: undefined };
    if (reply) requests.push({ ...request, expected: { ...essenceOf(reply), ...places } });
  }
  for (const sources of [{ m: folder }, {}]) {
    const router = tokenizeRouter({ upstream: { url: recorder.url, sources }, render: true, fallthrough: false });
    await router.ready;
    const front = await listen(express().use(router));
    for (const { name, path, body, expected } of requests)
      assert.deepEqual(essenceOf(await (await send(front.url + path, body)).json()), expected, name);
    for (const { path, body } of EXTRAS) await (await send(front.url + path, body)).text();
    front.close();
    await router.close();
  }
  recorder.close();
  stop();
  return { model, requests, replies };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SERVERS);
const { servers = {} } = existsSync(FIXTURE) ? JSON.parse(gunzipSync(readFileSync(FIXTURE))) : {};
for (const name of names) {
  console.log(name);
  servers[name] = await record(SERVERS[name]);
  writeFileSync(FIXTURE, gzipSync(JSON.stringify({ extras: EXTRAS, servers })));
}
noEngine.close();
rmSync(scratch, { recursive: true });
