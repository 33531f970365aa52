import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const COMMAND = resolve('dist/lib/cli/main.js');
export const DEMO = resolve('examples/demo');

/** Starts processes and makes files, and removes both after the spec. */
export function useCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'command-'));
  const started = [];
  afterAll(async () => {
    for (const { child } of started) child.kill();
    await Promise.all(started.map(({ ended }) => ended));
    rmSync(folder, { recursive: true });
  });

  function start(args, { script = COMMAND, env = {} } = {}) {
    const child = spawn(process.execPath, [script, ...args], { env: { ...process.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    started.push({ child, ended });
    return { child, output, ended };
  }

  function run(args, input: string | Buffer = '') {
    const { child, ended } = start(args);
    child.stdin.on('error', () => {}).end(input);
    return ended;
  }

  async function listening(server) {
    const failed = server.ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
    await Promise.race([once(server.child.stdout, 'data'), failed]);
    return { ...server, url: /on (http:\S+)/.exec(server.output.stdout)[1] };
  }

  function file(name, content) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  const serve = (args, options?) => listening(start(['serve', ...args, '--port=0'], options));
  return { start, run, serve, listening, file };
}

export async function eventually(check) {
  while (!(await check())) await new Promise((resume) => setTimeout(resume, 20));
}
