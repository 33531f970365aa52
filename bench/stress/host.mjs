import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { Tokenizer } from 'tokenizers';
import { folderOf } from '../inputs.mjs';
import { pathOf, startServer } from '../support.mjs';

const agent = new Agent({ keepAlive: true, timeout: 2000 });
const rust = Tokenizer.fromFile(`${folderOf(process.env.MODEL ?? 'qwen3')}/tokenizer.json`);

export const expectedIds = async (text) => (await rust.encode(text, null, { addSpecialTokens: true })).getIds();

/** Runs `work` against a fresh server. Replies come back unparsed, so that the client stays free to measure. */
export async function withHost(work) {
  const { url, stop } = await startServer(process.execPath, ['--expose-gc', pathOf('stress/server.mjs')]);
  async function send(path, body, method = body === undefined ? 'GET' : 'POST') {
    const options = {
      agent,
      method,
      headers: { 'content-type': 'application/json' },
      signal: AbortSignal.timeout(60_000),
    };
    const [res] = await once(request(url + path, options).end(body), 'response');
    const chunks = await res.toArray();
    return { status: res.statusCode, headers: res.headers, json: () => JSON.parse(Buffer.concat(chunks)) };
  }
  try {
    return await work(send);
  } finally {
    stop();
  }
}

export const bytesOf = (value) => Buffer.from(JSON.stringify(value));

export function check(holds, complaint) {
  if (holds) return;
  console.error(`FAILED: ${complaint}`);
  process.exitCode = 1;
}
