import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

export const npm = (spec) => ({
  spec,
  download: ['npm', ['pack', '--silent', spec]],
  unpack: (archive) => ['tar', ['xzf', archive]],
});

export const debian = (spec) => ({
  spec,
  download: ['apt-get', ['download', spec]],
  unpack: (archive) => ['dpkg-deb', ['--extract', archive, '.']],
});

async function fetchPackage({ download, unpack }, scratch) {
  const cwd = await mkdtemp(join(scratch, 'package-'));
  await run(...download, { cwd });
  const [archive] = await readdir(cwd);
  await run(...unpack(archive), { cwd });
  return (await readdir(cwd, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path, name: relative(cwd, path) }));
}

/** Gives `work` a function that lists a package's files, which exist until `work` ends. */
export async function withPackages(work) {
  const scratch = await mkdtemp(join(tmpdir(), 'corpus-'));
  const fetched = {};
  try {
    return await work((origin) => (fetched[origin.spec] ??= fetchPackage(origin, scratch)));
  } finally {
    await rm(scratch, { recursive: true });
  }
}
