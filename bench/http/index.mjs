// Requests a second for Qwen3, with wrk. REFERENCE_SERVER names a Python server script that takes a folder and a port.
// VLLM_URL and LLAMA_URL name servers that are already running on this machine with the same vocabulary.
import { deepStrictEqual } from 'node:assert';
import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Tokenizer } from 'tokenizers';
import { agentChat, smallChat, textSource } from '../bodies.mjs';
import { folderOf } from '../inputs.mjs';
import { figure, median, PYTHON, pathOf, postJson, printTable, startServer } from '../support.mjs';

const { REFERENCE_SERVER, VLLM_URL, LLAMA_URL, SECONDS = '4' } = process.env;
const BODIES = pathOf('.cache/bodies.jsonl');

/** At least 2 MB of different bodies. */
async function many(make) {
  const bodies = [];
  for (let size = 0; size < 2.1e6; size += JSON.stringify(bodies.at(-1)).length) bodies.push(await make());
  return bodies;
}

async function load(url, connections, seconds) {
  const args = [
    '-t1',
    `-c${connections}`,
    `-d${seconds}s`,
    '--timeout=30s',
    '-s',
    pathOf('http/cycle.lua'),
    url,
    '--',
    BODIES,
  ];
  const { stdout } = await promisify(execFile)('wrk', args);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Requests to ${url} failed:\n${stdout}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)[1]);
}

/** The median run of each server, taking turns after a warm-up. */
async function rates(servers, path, bodies, { connections = 8, durations = [SECONDS, SECONDS, SECONDS] } = {}) {
  const runs = servers.map(() => []);
  for (const seconds of [2, ...durations]) {
    for (const [at, { url, adapt = (body) => body }] of servers.entries()) {
      writeFileSync(BODIES, bodies.map((body) => JSON.stringify(adapt(body))).join('\n'));
      runs[at].push(await load(url + path, connections, seconds));
    }
  }
  return runs.map(([, ...timed]) => median(timed));
}

async function verify([ours, ...others], path, bodies) {
  const ask = async ({ url, adapt = (body) => body }, body) => {
    const { tokens, prompt, content } = await (await postJson(url + path, JSON.stringify(adapt(body)))).json();
    return tokens ?? prompt ?? content;
  };
  for (const server of others.filter(({ name }) => name !== 'Bare Express'))
    for (const body of bodies.slice(0, 3)) deepStrictEqual(await ask(ours, body), await ask(server, body), server.name);
}

async function compare() {
  const [prose, code] = [await textSource('english'), await textSource('code')];
  const rust = Tokenizer.fromFile(`${folderOf('qwen3')}/tokenizer.json`);
  const start = async (name, program, ...args) => ({ name, ...(await startServer(program, args)) });
  const ours = await start('tokenize-router', process.execPath, pathOf('http/server.mjs'), 'ours');
  const bare = await start('Bare Express', process.execPath, pathOf('http/server.mjs'), 'bare');
  const reference =
    REFERENCE_SERVER && (await start('Python stack', PYTHON, '-B', REFERENCE_SERVER, folderOf('qwen3')));
  const vllm = VLLM_URL && { name: 'vLLM', url: VLLM_URL };
  const llama = LLAMA_URL && {
    name: 'llama-server',
    url: LLAMA_URL,
    adapt: ({ prompt, tokens }) => ({ content: prompt, tokens }),
  };

  const chats = await many(() => smallChat(prose));
  const agents = await many(() => agentChat(prose, code));
  const ids = async () => ({ tokens: (await rust.encode(prose(40_000))).getIds().slice(0, 7000) });
  const cases = [
    ['4.5 kB chat', '/tokenize', chats, [reference, vllm]],
    ['150 kB chat', '/tokenize', agents, [reference, vllm]],
    ['/detokenize, 7,000 ids', '/detokenize', await many(ids), [reference, vllm, llama]],
    ['100-byte prompt', '/tokenize', await many(() => ({ prompt: prose(100) })), [reference, vllm, llama, bare]],
    ['16 kB prompt', '/tokenize', await many(() => ({ prompt: prose(16_000) })), [reference, vllm, llama]],
  ];
  const peers = [reference, vllm, llama, bare].filter(Boolean);
  const rows = [];
  for (const [name, path, bodies, others] of cases) {
    const servers = [ours, ...others.filter(Boolean)];
    await verify(servers, path, bodies);
    const figures = await rates(servers, path, bodies);
    const cell = (rate) => rate && `${figure(rate)} (${figure(figures[0] / rate)}×)`;
    rows.push([name, figures[0], ...peers.map((peer) => cell(figures[servers.indexOf(peer)]))]);
  }
  printTable(
    'Requests a second (our rate over theirs)',
    ['Request', ours.name, ...peers.map(({ name }) => name)],
    rows,
  );

  const countOnly = { ...ours, adapt: (body) => ({ ...body, return_tokens: false }) };
  // Many short turns, as the difference is no larger than the drift between long ones.
  const [withIds, counted] = await rates([ours, countOnly], '/tokenize', agents, { durations: Array(15).fill(1) });
  printTable('Requests a second', ['Request', 'With ids', 'Count only'], [['150 kB chat', withIds, counted]]);

  const [guarded, plain] = (await rates([ours, bare], '/v1/chat/completions', chats, { connections: 1 })).map(
    (rate) => 1000 / rate,
  );
  printTable(
    'The guard, ms a request on one connection',
    ['Request', 'With', 'Without', 'Added'],
    [['4.5 kB chat', guarded, plain, guarded - plain]],
  );
  for (const server of [ours, bare, reference]) server?.stop();
}

if (spawnSync('wrk', ['--version']).error) console.log('\nThe HTTP figures need wrk.');
else await compare();
