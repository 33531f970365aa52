import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import request from 'supertest';
import { DEMO, eventually, useCommand } from './support';

const { serve, file } = useCommand();

/** Resolves when the server has taken the request and waits for its body. */
async function openRequest(url) {
  const headers = { 'Content-Type': 'application/json', Expect: '100-continue', Connection: 'keep-alive' };
  const open = httpRequest(`${url}/tokenize`, { method: 'POST', headers, agent: false });
  await once(open, 'continue');
  return open;
}

function isRefusing(url) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  return once(socket, 'connect').then(
    () => void socket.destroy(),
    ({ code }) => code === 'ECONNREFUSED',
  );
}

describe.each([1, 2])('with %i processes, SIGTERM', (processes) => {
  const start = (...flags) => serve([DEMO, `--api-server-count=${processes}`, ...flags]);

  test('closes the port and finishes open requests', async () => {
    const { url, child, ended } = await start();
    const open = await openRequest(url);
    child.kill('SIGTERM');
    await eventually(() => isRefusing(url));
    const [reply] = await once(open.end('{"prompt": "Hi"}'), 'response');
    expect(reply.headers.connection).toBe('close');
    expect(await json(reply)).toHaveProperty('tokens');
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
  });

  test('cuts off a request that outlasts --shutdown-timeout', async () => {
    const { url, child, ended } = await start('--shutdown-timeout=0');
    const failed = once(await openRequest(url), 'error');
    child.kill('SIGTERM');
    expect(await failed).toMatchObject([{ code: 'ECONNRESET' }]);
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('Requests cut off: 1') });
  });
});

test('a large reply reaches a slow client in full', async () => {
  const { url, child, ended } = await serve([DEMO]);
  const prompt = '語'.repeat(2_000_000);
  const [reply] = await once((await openRequest(url)).end(JSON.stringify({ prompt })), 'response');
  child.kill('SIGTERM');
  await eventually(() => isRefusing(url));
  expect(await json(reply)).toHaveProperty('tokens.length', Buffer.byteLength(prompt));
  expect((await ended).code).toBe(0);
});

test('metrics cover all processes, and outlast one that is replaced', async () => {
  const preload = file('announce.js', "if (require('node:cluster').isWorker) console.error('member', process.pid);");
  const env = { NODE_OPTIONS: `--require "${preload}"` };
  const { url, output } = await serve([DEMO, '--api-server-count=2'], { env });
  const members = () => output.stderr.match(/(?<=member )\d+/g).map(Number);
  const counted = async () => Number(/outcome="ok"} (\d+)/.exec((await request(url).get('/metrics')).text)?.[1]);
  async function sendTen(total) {
    for (let sent = 0; sent < 10; sent++) await request(url).post('/tokenize').send({ prompt: 'Hi' }).expect(200);
    await eventually(async () => (await counted()) >= total);
    expect([await counted(), await counted()]).toEqual([total, total]);
  }

  await sendTen(10);
  const [victim] = members();
  process.kill(victim, 'SIGKILL');
  await eventually(() => output.stderr.includes(`Process ${victim} ended`) && members().length === 3);
  await sendTen(20);
});
