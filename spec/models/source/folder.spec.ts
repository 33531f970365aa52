import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { readModelFiles } from '../../../lib/models/source';
import { useStandInHub } from '../../support/stand-in-hub';
import {
  cachePath,
  expectUnavailable,
  fillAsPython,
  MODEL,
  REPOSITORY,
  readTexts,
  without,
  writeFiles,
} from './support';

const hub = useStandInHub();

afterEach(() => expect(hub.requests).toEqual([]));

test('reads the model files, and only names the others', async () => {
  await writeFiles(hub.home, { ...REPOSITORY, 'checkpoint-1/config.json': '{}' });
  expect(await readTexts(hub.home)).toEqual(MODEL);
  expect((await readModelFiles(hub.home)).names).toEqual(Object.keys(REPOSITORY).sort());
});

test('reads a snapshot folder, whose files are links', async () => {
  await fillAsPython(hub, 'commit', MODEL);
  expect(await readTexts(cachePath(hub, 'snapshots', 'commit'))).toEqual(MODEL);
});

test('prefers a folder to a Hub id of the same name', async () => {
  expect(await readTexts('examples/demo')).toHaveProperty(['tokenizer.json']);
});

test.each([
  './gone',
  '../gone',
  '/gone',
  '~/gone',
  'a/b/c',
  'gone/',
  'C:\\gone',
  'a/..',
  'a--b',
  'a/tokenizer.json',
  '',
])('takes %j for a missing folder, not for a Hub id', (source) =>
  expectUnavailable(readTexts(source), /folder does not exist/),
);

test.each(['package.json', 'LICENSE'])('asks for the folder when given the file %s', (source) =>
  expectUnavailable(readTexts(source), /is a file/),
);

test('says how to get a tokenizer.json', async () => {
  await writeFiles(hub.home, without(MODEL, 'tokenizer.json'));
  await expectUnavailable(readTexts(hub.home), /no tokenizer\.json.*save_pretrained/);
});

test('names a Git LFS pointer', async () => {
  const pointer = 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n';
  await writeFiles(hub.home, { ...MODEL, 'tokenizer.json': pointer });
  await expectUnavailable(readTexts(hub.home), /tokenizer\.json is a Git LFS pointer.*git lfs pull/);
});

test('does not pass over a template whose link is broken', async () => {
  await writeFiles(hub.home, without(MODEL, 'chat_template.jinja'));
  await symlink('gone', join(hub.home, 'chat_template.jinja'));
  await expectUnavailable(readTexts(hub.home), /chat_template\.jinja cannot be read/);
});

test('refuses a revision', async () => {
  await writeFiles(hub.home, MODEL);
  await expectUnavailable(readTexts(hub.home, { revision: 'v2' }), /no revisions/);
});
