import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { Tokenizer } from 'tokenizers';
import { folderOf } from '../inputs.mjs';
import { pathOf, startServer } from '../support.mjs';

/** The host's own client keeps a connection of its own, as Node accepts only one new one in a turn of its loop. */
const [agent, healthAgent] = [1, 2].map(() => new Agent({ keepAlive: true, timeout: 2000 }));
const rust = Tokenizer.fromFile(`${folderOf(process.env.MODEL ?? 'qwen3')}/tokenizer.json`);

export const expectedIds = async (text) => (await rust.encode(text, null, { addSpecialTokens: true })).getIds();

/**
 * Runs `work` against a fresh server. `send` gives a reply unparsed, so that the client stays free to measure, and
 * `open` gives a request that is yet to be written.
 */
export async function withHost(work, { flags = [], limits = {} } = {}) {
  const args = ['--expose-gc', ...flags, pathOf('stress/server.mjs'), JSON.stringify(limits)];
  const { url, stop } = await startServer(process.execPath, args);
  const open = (path, headers, method = 'POST') =>
    request(url + path, {
      agent: path === '/health' ? healthAgent : agent,
      method,
      headers: { 'content-type': 'application/json', ...headers },
      signal: AbortSignal.timeout(60_000),
    }).on('error', () => {});
  async function send(path, body, headers) {
    const [res] = await once(open(path, headers, body === undefined ? 'GET' : 'POST').end(body), 'response');
    const chunks = await res.toArray();
    return { status: res.statusCode, headers: res.headers, json: () => JSON.parse(Buffer.concat(chunks)) };
  }
  try {
    return await work(send, open, url);
  } finally {
    stop();
  }
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export const tally = (replies) =>
  [...new Set(replies.map(({ status }) => status))]
    .sort()
    .map((it) => `${replies.filter(({ status }) => status === it).length} × ${it}`)
    .join(', ');

export const bytesOf = (value) => Buffer.from(JSON.stringify(value));

export function check(holds, complaint) {
  if (holds) return;
  console.error(`FAILED: ${complaint}`);
  process.exitCode = 1;
}
