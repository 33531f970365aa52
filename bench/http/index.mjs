// Requests for each second of a server's CPU time, with Qwen3. ROWS is a pattern that narrows the rows.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { loadModel } from 'tokenize-router';
import { textSource } from '../bodies.mjs';
import { folderOf } from '../inputs.mjs';
import { figure, median, postJson, printTable } from '../support.mjs';
import { rateOf } from './client.mjs';
import { startServers } from './peers.mjs';
import { agents, allNew, largeChats, prompts, smallChats } from './traffic.mjs';

const { ROWS = '', RUNS = 5, RUN_SECONDS = 2 } = process.env;

// The servers have the first core to themselves.
execFileSync('taskset', ['--all-tasks', '--pid', '--cpu-list', '1', String(process.pid)]);
const { ours, bare, rust, python, llama } = await startServers();

async function idLists() {
  const [model, prose] = [await loadModel(folderOf('qwen3')), await textSource('english')];
  const lists = [];
  while (lists.length < 90) lists.push([...(await model.encode(prose(40_000))).subarray(0, 7000)]);
  return allNew(() => ({ tokens: lists[lists.push(lists.shift()) - 1] }));
}

/** llama-server calls the prompt `content`. */
const trafficFor = (server, traffic) =>
  server === llama
    ? {
        ...traffic,
        round: () => traffic.round().map((body) => Buffer.from(body.toString().replace('"prompt"', '"content"'))),
      }
    : traffic;

async function verify(servers, path, traffic) {
  // A conversation's third turn is the first that is answered from history.
  const [first, second, third] = traffic.round();
  for (const body of [first, second, third].filter(Boolean)) {
    const replies = [];
    for (const server of servers.filter((server) => server !== bare)) {
      const [sent] = trafficFor(server, { round: () => [body] }).round();
      const { tokens, prompt, content } = await (await postJson(server.url + path, sent)).json();
      replies.push(tokens ?? prompt ?? content);
      deepStrictEqual(replies.at(-1), replies[0], server.name);
    }
  }
}

/** The median run of each server, taking turns after a warm-up. */
async function rates(servers, path, traffic, { runs = RUNS, pauseSeconds = 0 } = {}) {
  const figures = servers.map(() => []);
  for (let run = 0; run <= runs; run++) {
    if (run > 0) await setTimeout(1000 * pauseSeconds);
    for (const [at, server] of servers.entries())
      figures[at].push(await rateOf(server, path, trafficFor(server, traffic), RUN_SECONDS));
  }
  return new Map(figures.map(([, ...timed], at) => [servers[at], median(timed)]));
}

const vllm = [rust, python];
// From small to large, in one process. V8 takes some 10,000 requests to compile the code that runs once for each.
const COMPARED = [
  ['100-byte prompt', '/tokenize', () => prompts(100, 'english'), [...vllm, llama, bare]],
  ['16 kB prompt, English', '/tokenize', () => prompts(16_000, 'english'), [...vllm, llama]],
  ['16 kB prompt, Chinese and Japanese', '/tokenize', () => prompts(6000, 'chinese'), [...vllm, llama]],
  ['4.5 kB chat', '/tokenize', smallChats, vllm],
  ['170 kB chat, all new', '/tokenize', () => largeChats(122), vllm],
  ['450 kB chat, all new', '/tokenize', () => largeChats(345), vllm],
  ["An agent's 50 turns", '/tokenize', () => agents(1), vllm],
  ['The same, with results of 12 kB', '/tokenize', () => agents(1, 'chat', 12_000), [rust]],
  ['The same, 20 agents at once', '/tokenize', () => agents(20), [rust], { runs: 3 }],
  ['The same, 100 agents at once', '/tokenize', () => agents(100), [rust], { runs: 1 }],
  ['/detokenize, 7,000 ids', '/detokenize', idLists, [...vllm, llama]],
  // Last, as the pauses slow down what follows them.
  ['One agent, right after a pause of 15 s', '/tokenize', () => agents(1), [rust], { runs: 3, pauseSeconds: 15 }],
];
const OURS_ALONE = [
  ["An agent's turns, Anthropic's counting route", '/v1/messages/count_tokens', () => agents(1, 'messages')],
  ["An agent's turns, Responses counting route", '/v1/responses/input_tokens', () => agents(1, 'responses')],
  ["An agent's turns, render route", '/v1/chat/completions/render', () => agents(1)],
  ["An agent's turns, guard", '/v1/chat/completions', () => agents(1)],
  ['4.5 kB chat, guard', '/v1/chat/completions', smallChats],
];
const chosen = (rows) => rows.filter(([name]) => new RegExp(ROWS).test(name));

const peers = [rust, python, llama, bare].filter(Boolean);
const compared = [];
for (const [name, path, make, others, settings] of chosen(COMPARED)) {
  const [servers, traffic] = [[ours, ...others.filter(Boolean)], await make()];
  await verify(servers, path, traffic);
  const quick = servers.filter((server) => server !== python);
  const figures = await rates(quick, path, traffic, settings);
  // Its turns are so long that they would put pauses between the others', which have a row of their own.
  if (servers.includes(python)) figures.set(python, (await rates([python], path, traffic, { runs: 1 })).get(python));
  const cell = (rate) => rate && `${figure(rate)} (${figure(figures.get(ours) / rate)}×)`;
  compared.push([name, figures.get(ours), ...peers.map((peer) => cell(figures.get(peer)))]);
}
printTable(
  'Requests a CPU second (our rate over theirs)',
  ['Request', ours.name, ...peers.map(({ name }) => name)],
  compared,
);

const alone = [];
for (const [name, path, make] of chosen(OURS_ALONE)) {
  const figures = await rates(name.endsWith('guard') ? [ours, bare] : [ours], path, make(), { runs: 3 });
  const [cost, plain] = figures.values().map((rate) => 1000 / rate);
  alone.push([name, cost, plain]);
}
printTable('CPU milliseconds a request', ['Request', ours.name, 'Without the guard'], alone);
for (const server of [ours, ...peers]) server.stop();
