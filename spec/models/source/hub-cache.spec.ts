import fs, { readFile, readlink, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { assertNotMissing } from '../../../lib/files';
import { readModelFiles } from '../../../lib/models/source';
import { etagOf, useStandInHub } from '../../support/stand-in-hub';
import {
  cachePath,
  cutOff,
  downloads,
  expectUnavailable,
  filesBelow,
  fillAsPython,
  ID,
  MODEL,
  REPOSITORY,
  readTexts,
  skipPauses,
  without,
  writeFiles,
} from './support';

const hub = useStandInHub();
skipPauses();
const TEMPLATE = 'chat_template.jinja';
const NO_TEMPLATE = without(MODEL, TEMPLATE);
let commit;

beforeEach(() => {
  commit = hub.publish(ID, REPOSITORY);
});
afterEach(() => jest.restoreAllMocks());

const readOffline = (options = {}) => {
  process.env.HF_HUB_OFFLINE = '1';
  return readTexts(ID, options);
};
const refuse = (call) => jest.spyOn(fs, call).mockRejectedValue(new Error('not permitted'));

describe('writing', () => {
  test("follows Python's layout", async () => {
    await readTexts();
    expect(await readFile(cachePath(hub, 'refs/main'), 'utf8')).toBe(commit);
    for (const [name, content] of Object.entries(MODEL)) {
      const up = name.includes('/') ? '../../..' : '../..';
      expect(await readlink(cachePath(hub, 'snapshots', commit, name))).toBe(`${up}/blobs/${etagOf(name, content)}`);
    }
    const absent = await filesBelow(cachePath(hub, '.no_exist', commit));
    expect(absent.sort()).toEqual(['added_tokens.json', 'special_tokens_map.json', 'tokenizer.model']);
  });

  test('fetches only what a new commit changed', async () => {
    await readTexts();
    hub.requests = [];
    hub.publish(ID, { ...MODEL, [TEMPLATE]: 'newer' });
    await readTexts();
    expect(downloads(hub)).toEqual([TEMPLATE]);
    expect((await readOffline())[TEMPLATE]).toBe('newer');
  });

  test('restores a deleted blob', async () => {
    await readTexts();
    await rm(cachePath(hub, 'blobs', etagOf(TEMPLATE, MODEL[TEMPLATE])));
    await readTexts();
    expect(await readOffline()).toEqual(MODEL);
  });

  test('stays whole under simultaneous downloads', async () => {
    expect(await Promise.all(Array.from({ length: 8 }, () => readTexts()))).toEqual(Array(8).fill(MODEL));
    expect(await filesBelow(cachePath(hub, 'blobs'))).toHaveLength(Object.keys(MODEL).length);
    expect(await readOffline()).toEqual(MODEL);
  });

  test('does without links where they are not allowed', async () => {
    const symlink = refuse('symlink');
    await readTexts();
    expect(symlink).toHaveBeenCalled();
    expect(await readOffline()).toEqual(MODEL);
  });

  test('is not needed: a read-only cache is topped up in memory', async () => {
    await fillAsPython(hub, commit, NO_TEMPLATE);
    refuse('mkdir');
    expect(await readTexts()).toEqual(MODEL);
    expect(downloads(hub)).toEqual([TEMPLATE]);
  });

  test('expands variables inside HF_HOME, and leaves unknown ones', async () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a shell's spelling.
    Object.assign(process.env, { BASE: hub.home, INNER: 'b', HF_HOME: '$BASE/a${INNER}/$NO_SUCH_VARIABLE' });
    await readTexts();
    const ref = join(hub.home, 'ab/$NO_SUCH_VARIABLE/hub/models--acme--chat/refs/main');
    expect(await readFile(ref, 'utf8')).toBe(commit);
  });

  test.each([
    ['HF_HUB_CACHE', 'elsewhere'],
    ['XDG_CACHE_HOME', 'elsewhere/huggingface/hub'],
  ])('goes where %s says', async (variable, cache) => {
    delete process.env.HF_HOME;
    Object.assign(process.env, { XDG_CACHE_HOME: hub.home, [variable]: join(hub.home, 'elsewhere') });
    await readTexts();
    expect(await readFile(join(hub.home, cache, 'models--acme--chat/refs/main'), 'utf8')).toBe(commit);
  });
});

describe('reading', () => {
  test('sends no request offline or for a cached commit, and still names every file', async () => {
    await readTexts();
    hub.requests = [];
    expect(await readTexts(ID, { revision: commit })).toEqual(MODEL);
    expect(await readOffline()).toEqual(MODEL);
    expect((await readModelFiles(ID)).names).toEqual(Object.keys(REPOSITORY));
    expect(hub.requests).toEqual([]);
  });

  test('serves a copy that lacks files which only some work needs, and fetches them when it can', async () => {
    const pictures = { 'preprocessor_config.json': '{}' };
    commit = hub.publish(ID, { ...REPOSITORY, ...pictures });
    await fillAsPython(hub, commit, MODEL);
    const files = Object.fromEntries(Object.keys({ ...REPOSITORY, ...pictures }).map((name) => [name, {}]));
    await writeFiles(cachePath(hub, '.tokenize-router'), { [`${commit}.json`]: JSON.stringify({ files }) });

    expect(await readOffline()).toEqual(MODEL);
    const cached = await readModelFiles(ID);
    expect(() => assertNotMissing(cached, 'config.json', 'params.json')).not.toThrow();
    expect(() => assertNotMissing(cached, 'preprocessor_config.json')).toThrow(/preprocessor_config\.json/);

    delete process.env.HF_HUB_OFFLINE;
    await readTexts();
    expect(downloads(hub)).toEqual(['preprocessor_config.json']);
    expect(await readOffline()).toEqual({ ...MODEL, ...pictures });
  });

  test('says what to do offline with an empty cache', () =>
    expectUnavailable(readOffline(), /once without HF_HUB_OFFLINE/));

  test('serves what AutoTokenizer left', async () => {
    await fillAsPython(hub, commit, MODEL);
    expect(await readOffline()).toEqual(MODEL);
  });

  test('refuses a lone tokenizer.json, unless the model is known to have no config for it', async () => {
    const lone = { 'tokenizer.json': MODEL['tokenizer.json'] };
    await fillAsPython(hub, commit, lone);
    await expectUnavailable(readOffline(), /no complete copy/);
    await writeFiles(cachePath(hub, '.no_exist', commit), { 'tokenizer_config.json': '' });
    expect(await readOffline()).toEqual(lone);
  });

  test("refuses a snapshot that Python's listing shows to be partial", async () => {
    await fillAsPython(hub, commit, NO_TEMPLATE);
    await writeFiles(cachePath(hub, 'trees'), { [`${commit}.json`]: JSON.stringify({ files: REPOSITORY }) });
    await expectUnavailable(readOffline(), /no complete copy/);
  });

  test('refuses a snapshot whose writing stopped half way', async () => {
    await readTexts();
    await rm(cachePath(hub, 'snapshots', commit, TEMPLATE));
    await expectUnavailable(readOffline({ revision: commit }), /no complete copy/);
  });

  test.each(['writable', 'read-only'])(
    "refuses Python's %s snapshot when its missing template is cut off",
    async (mode) => {
      await fillAsPython(hub, commit, NO_TEMPLATE);
      if (mode === 'read-only') refuse('mkdir');
      hub.fail(/chat_template\.jinja/, cutOff);
      await expectUnavailable(readTexts(), /no complete copy/);
    },
  );
});
