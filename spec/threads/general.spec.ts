// The child process of the general engine.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { createModel } from '../../lib';
import { DEFAULT_LIMITS } from '../../lib/limits';
import { dispatch } from '../../lib/threads/dispatch';
import { Abandoned } from '../../lib/threads/pool';
import { restWorkers } from '../../lib/threads/workers';
import { added, split, WORD_PIECE } from '../support/definitions';
import { DEMO, demoOracle, oracle, ROOT } from '../support/models';
import { runScript } from '../support/scripts';
import { until } from '../support/servers';
import { dataOf } from '../support/tokenizers';

const create = (stages, settings) => createModel({ 'tokenizer.json': { ...WORD_PIECE, ...stages } }, settings);
const BACKTRACKING = { pre_tokenizer: split('(a+)+$') };
/** Each start is tried to the end of the text, which takes minutes and breaks none of the regex library's limits. */
const QUADRATIC = { pre_tokenizer: split('(?>a+)[bc]') };
const STRIPPING = { decoder: { type: 'Strip', content: 'a', start: 1, stop: 2 } };
const sound = oracle(WORD_PIECE);
afterAll(() => restWorkers(0));

it.each([
  ['a backtracking pattern', BACKTRACKING, (model) => model.encode(`${'a'.repeat(60)}!`), {}],
  ['a decoder that strips too much', STRIPPING, (model) => model.decode([1]), { workers: 0 }],
])('loses only the call that makes %s panic', async (_, stages, panic, settings) => {
  const [faulty, other] = await Promise.all([create(stages, settings), create({}, settings)]);
  const long = 'abb b '.repeat(25_000);
  const [first, failed, ...rest] = await Promise.allSettled([
    other.encode(long),
    panic(faulty),
    faulty.encode('b'),
    other.encode('ab'),
  ]);
  expect(failed.reason).toMatchObject({ code: 'server_error', message: expect.stringContaining('crashed') });
  expect([first, ...rest].map(({ value }) => value?.join())).toEqual([
    (await sound.encode(long)).join(),
    (await sound.encode('b')).join(),
    (await sound.encode('ab')).join(),
  ]);
});

it('stops a call that takes too long', async () => {
  const model = await create(QUADRATIC, { limits: { generalEngineMs: 300 } });
  await expect(model.encode('a'.repeat(100_000))).rejects.toThrow('limits.generalEngineMs');
  expect([...(await model.encode('b'))]).toEqual(await sound.encode('b'));
});

it('stops a call whose client has left', async () => {
  const model = dataOf(await create(QUADRATIC));
  const policy = { limits: { ...DEFAULT_LIMITS, generalEngineMs: 1e9 } };
  const job = { name: 'encode', input: { text: 'a'.repeat(2e6), addSpecialTokens: false }, policy, model };
  const departure = () => AbortSignal.timeout(100);
  await expect(dispatch(job, { workers: 1, size: 2e6, departure })).rejects.toBeInstanceOf(Abandoned);
});

it('stops a call that takes too much memory', async () => {
  const model = await create({}, { limits: { generalEngineMemory: 1 } });
  await expect(model.encode('!'.repeat(2e6))).rejects.toMatchObject({
    code: 'request_too_large',
    message: expect.stringContaining('limits.generalEngineMemory'),
  });
});

it('leaves a plain bundle able to run our own engine, and says what the general one lacks there', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'bundle-'));
  const contents = `const { createModel, loadModel } = require('tokenize-router');
    loadModel(${JSON.stringify(DEMO)}, { workers: 0 })
      .then(async (model) => console.log((await model.encode('Hello')).join()))
      .then(() => createModel({ 'tokenizer.json': ${JSON.stringify(WORD_PIECE)} }, { workers: 0 }))
      .catch(({ message }) => console.log(message));`;
  const outfile = join(folder, 'bundle.cjs');
  await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: 'node', outfile });
  const [ids, message] = execFileSync(process.execPath, [outfile], { encoding: 'utf8', env: {} }).split('\n');
  rmSync(folder, { recursive: true });
  expect(ids).toBe((await demoOracle.encode('Hello')).join());
  expect(message).toMatch(/^This model needs the native module/);
});

describe('seen from a host', () => {
  const host = (body) =>
    runScript(`
      const { subscribe } = await import('node:diagnostics_channel');
      const children = [];
      subscribe('child_process', ({ process }) => children.push(process));
      const create = (more) => api.createModel({ 'tokenizer.json': { ...${JSON.stringify(WORD_PIECE)}, ...more } });
      ${body}`);
  function isAlive(pid) {
    try {
      // A container may have no process that reaps orphans.
      return !/^Z/.test(execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }));
    } catch {
      return false;
    }
  }

  it('serves many models from one process, which neither holds the host nor outlives it', async () => {
    const added_tokens = JSON.stringify([added('x')]);
    const output = await host(`
      for (const more of [{}, {}, { added_tokens: ${added_tokens} }]) await (await create(more)).encode('a');
      console.log(children.map(({ pid }) => pid).join(' '));
    `);
    expect(output).toMatch(/^\d+\n$/);
    await until(() => !isAlive(output.trim()));
  });

  it('ends with a host that leaves in mid-call', async () => {
    const output = await host(`
      (await create(${JSON.stringify(QUADRATIC)})).encode('a'.repeat(2e6));
      setTimeout(() => process.exit(console.log(children[0].pid)), 300);
    `);
    const pid = output.trim();
    const deadline = Date.now() + 10_000;
    await until(() => !isAlive(pid) || Date.now() > deadline);
    expect(isAlive(pid)).toBe(false);
  });

  it('ends when its model has been dropped', async () => {
    const output = await host(`
      (await import('node:v8')).setFlagsFromString('--expose-gc');
      const collect = (await import('node:vm')).runInNewContext('gc');
      await (async () => void (await create({})))();
      for (let tries = 0; tries < 100 && !children[0].signalCode; tries++)
        await new Promise((resolve) => setTimeout(resolve, 50)).then(() => collect());
      console.log(children[0].signalCode);
    `);
    expect(output).toBe('SIGKILL\n');
  });
});
