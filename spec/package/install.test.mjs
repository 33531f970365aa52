import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const scratch = mkdtempSync(join(tmpdir(), 'tokenize-router-package-'));
after(() => rmSync(scratch, { recursive: true }));

// npm passes this checkout's settings on to scripts, and a user's install has none of them.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name)),
);

function run(cwd, command, args, input) {
  try {
    return execFileSync(command, args, { cwd, env, input, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

const tool = (cwd, name, ...args) => run(cwd, resolve('node_modules/.bin', name), args);
const install = (cwd, ...args) => run(cwd, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...args]);
const check = (cwd, file, options) => assert.equal(run(cwd, 'node', [file, JSON.stringify(options)]), 'checked\n');

run('.', 'npm', ['pack', '--pack-destination', scratch]);
const tarball = join(scratch, readdirSync(scratch)[0]);

// A repository of its own, so that changes which are not committed are tested too.
const repository = join(scratch, 'repository.git');
const git = (...args) =>
  run('.', 'git', ['-c', 'user.name=test', '-c', 'user.email=', '--git-dir', repository, ...args]);
git('init', '--bare');
git('--work-tree=.', 'add', '--all');
git('--work-tree=.', 'commit', '--no-gpg-sign', '--message=Snapshot');

test('publint and arethetypeswrong find nothing', () => {
  assert.match(tool('.', 'publint', 'run', tarball, '--strict'), /All good/);
  assert.match(tool('.', 'attw', tarball), /No problems found/);
});

const INSTALLS = [
  { name: 'the tarball alone, without peers', packages: [tarball, '--legacy-peer-deps'], express: 5 },
  { name: 'the tarball beside Express 4', packages: [tarball, 'express@4'], express: 4 },
  { name: 'a git URL', packages: [`git+${pathToFileURL(repository)}`], express: 5 },
];

for (const { name, packages, express } of INSTALLS) {
  describe(name, () => {
    const project = mkdtempSync(join(scratch, 'project-'));
    const command = join(project, 'node_modules/.bin/tokenize-router');
    before(() => {
      cpSync('spec/package/consumer', project, { recursive: true });
      cpSync('examples/demo', join(project, 'model'), { recursive: true });
      writeFileSync(join(project, 'package.json'), '{}');
      install(project, ...packages);
    });

    test(`takes under 100 MB, with one copy of Express ${express}`, (t) => {
      const files = readdirSync(join(project, 'node_modules'), { recursive: true });
      const megabytes = files.reduce((sum, file) => sum + statSync(join(project, 'node_modules', file)).size, 0) / 1e6;
      t.diagnostic(`${megabytes.toFixed(1)} MB`);
      assert.ok(megabytes < 100);
      const copies = JSON.parse(run(project, 'npm', ['query', '#express']));
      assert.deepEqual(
        copies.map(({ version }) => Number.parseInt(version, 10)),
        [express],
      );
    });

    for (const file of ['required.cjs', 'imported.mjs'])
      test(`works from ${file}`, () => check(project, file, { playground: true }));

    test('runs its command, and ships the OpenAPI document that it serves', async (t) => {
      assert.equal(
        run(project, command, ['decode', './model'], run(project, command, ['encode', './model'], 'Hi')),
        'Hi',
      );
      const server = spawn(command, ['serve', './model', '--port=0'], { cwd: project, stdio: ['ignore', 'pipe', 2] });
      t.after(() => server.kill());
      const [url] = /http:\S+/.exec((await once(server.stdout, 'data'))[0]);
      const shipped = run(project, 'node', ['-p', "require.resolve('tokenize-router/dist/openapi.json')"]).trim();
      assert.deepEqual(await (await fetch(`${url}/openapi.json`)).json(), JSON.parse(readFileSync(shipped, 'utf8')));
    });

    test('works in a plain bundle: with no other file, and with the playground beside the native module', () => {
      const bundle = { entryPoints: [join(project, 'required.cjs')], bundle: true, minify: true, platform: 'node' };
      const alone = join(scratch, 'bundle.cjs');
      buildSync({ ...bundle, outfile: alone });
      check(project, alone, { workers: 0 });
      cpSync(alone, join(project, 'bundle.cjs'));
      check(project, 'bundle.cjs', { workers: 0, playground: true });
    });

    test(`compiles in strict TypeScript with the types of Express ${express}, as CommonJS and as ESM`, () => {
      install(project, `@types/express@${express}`, '@types/node@26');
      cpSync(join(project, 'typed.ts'), join(project, 'typed.mts'));
      assert.equal(tool(project, 'tsc', '--strict', '--noEmit', '--module', 'nodenext', 'typed.ts', 'typed.mts'), '');
    });
  });
}
