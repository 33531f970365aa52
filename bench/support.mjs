import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const PYTHON = process.env.PYTHON ?? 'python3';

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const pythonHas = (module) => spawnSync(PYTHON, ['-c', `import ${module}`]).status === 0;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Three significant digits, or a dash for a figure that was not measured. */
export const figure = (value) => (Number.isFinite(value) ? Number(value.toPrecision(3)).toLocaleString('en') : '–');

export function printTable(title, header, rows) {
  const line = (cells) => `| ${cells.map((cell) => (typeof cell === 'string' ? cell : figure(cell))).join(' | ')} |`;
  const rule = `|${header.map((_, at) => (at === 0 ? '---' : '--:')).join('|')}|`;
  console.log(['', title, '', line(header), rule, ...rows.map(line)].join('\n'));
}

/** Runs a program that prints one JSON value. */
export const measureIn = (program, args, input) =>
  JSON.parse(execFileSync(program, args, { input, env: { ...process.env, RAYON_NUM_THREADS: '1' } }));

export const postJson = (url, body, options) =>
  fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body, ...options });

/** Starts a server that takes its port as the last argument, and waits until it answers. */
export async function startServer(program, args, { isQuiet = false } = {}) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();

  const child = spawn(program, [...args, String(port)], {
    stdio: ['ignore', 'ignore', isQuiet ? 'ignore' : 'inherit'],
  });
  const stop = () => child.kill();
  process.once('exit', stop);
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 600 && child.exitCode === null; tries++) {
    // llama-server answers 503 while it loads.
    const reply = await fetch(url).catch(() => undefined);
    if (reply && reply.status !== 503) return { url, pid: child.pid, stop: () => process.off('exit', stop) && stop() };
    await setTimeout(100);
  }
  throw new Error(`${args[0]} did not start.`);
}

/** Runs the modules that the command line names, or all. */
export async function runSections(sections) {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
  const unknown = chosen.find((name) => !Object.hasOwn(sections, name));
  if (unknown) throw new Error(`No section "${unknown}". There are: ${Object.keys(sections).join(', ')}.`);

  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model.trim()}`);
  for (const name of chosen) await import(sections[name]);
}

/** Seeded, so that a failure can be repeated. */
export function randomSource(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}
