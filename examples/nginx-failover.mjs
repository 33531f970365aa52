// Runs nginx.conf on free loopback ports, stops and restarts each replica under load, and fails if a request is lost.
// Usage: node examples/nginx-failover.mjs [SIGTERM|SIGKILL]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { loadModel } from 'tokenize-router';

const CLIENTS = 16;
const PHASE_MS = 1500;
const signal = process.argv[2] ?? 'SIGTERM';
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

const holders = [0, 1, 2].map(() => createServer().listen(0, '127.0.0.1'));
await Promise.all(holders.map((holder) => once(holder, 'listening')));
const ports = holders.map((holder) => holder.address().port);
await Promise.all(holders.map((holder) => once(holder.close(), 'close')));
const [front, ...replicaPorts] = ports;

const folder = mkdtempSync(join(tmpdir(), 'nginx-failover-'));
// Under root, nginx's workers run as another user.
chmodSync(folder, 0o755);
const config = readFileSync(pathOf('nginx.conf'), 'utf8').replace(/:800(\d)/g, (_, at) => `:${ports[at]}`);
writeFileSync(join(folder, 'nginx.conf'), config);

const children = [];
process.on('exit', () => {
  for (const child of children) child.kill();
  rmSync(folder, { recursive: true });
});

async function start(port, command, ...args) {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  children.push(child);
  while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => {}))?.ok) {
    assert.equal(child.exitCode, null, `${command} has ended`);
    await setTimeout(50);
  }
  return child;
}

const startReplica = (port) =>
  start(port, process.execPath, pathOf('../dist/lib/cli/main.js'), 'serve', pathOf('demo'), `--port=${port}`);

const model = await loadModel(pathOf('demo'));
const totals = { sent: 0, lost: 0 };
let isRunning = true;

async function client() {
  while (isRunning) {
    // Every fiftieth is large enough for a worker thread and for nginx's temporary files.
    const prompt = `Request ${++totals.sent}. `.repeat(totals.sent % 50 ? 10 : 10_000);
    const request = {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ prompt }),
    };
    try {
      const { tokens } = await (await fetch(`http://127.0.0.1:${front}/tokenize`, request)).json();
      assert.equal(`${tokens}`, `${await model.encode(prompt)}`);
    } catch {
      totals.lost++;
    }
  }
}

const replicas = await Promise.all(replicaPorts.map(startReplica));
await start(front, 'nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr', '-g', 'daemon off;');
const load = Promise.all(Array.from({ length: CLIENTS }, client));
for (const [at, replica] of replicas.entries()) {
  await setTimeout(PHASE_MS);
  replica.kill(signal);
  await once(replica, 'exit');
  await setTimeout(PHASE_MS);
  await startReplica(replicaPorts[at]);
}
isRunning = false;
await load;
console.log(`${signal} to each replica in turn: ${totals.sent} requests, ${totals.lost} lost or wrong`);
process.exit(totals.lost === 0 ? 0 : 1);
