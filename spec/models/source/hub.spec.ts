import { join } from 'node:path';
import { readModelFiles } from '../../../lib/models/source';
import { useStandInHub } from '../../support/stand-in-hub';
import {
  answer,
  downloads,
  expectUnavailable,
  filesBelow,
  ID,
  MODEL,
  REPOSITORY,
  readTexts,
  writeFiles,
} from './support';

const hub = useStandInHub();
const NEWER = { ...MODEL, 'chat_template.jinja': 'newer' };

describe('downloading', () => {
  test('fetches the model files and nothing else, and names every file', async () => {
    hub.publish(ID, REPOSITORY);
    expect(await readTexts()).toEqual(MODEL);
    expect(downloads(hub)).toEqual(Object.keys(MODEL));
    expect((await readModelFiles(ID)).names).toEqual(Object.keys(REPOSITORY));
  });

  test.each([
    [['tokenizer.json', 'tokenizer.model', 'vocab.json', 'merges.txt'], ['tokenizer.json']],
    [['tokenizer.json', 'tekken.json', 'consolidated.safetensors'], ['tekken.json']],
    [['tokenizer.model', 'tokenizer.model.v3', 'consolidated.safetensors'], ['tokenizer.model.v3']],
    [
      ['merges.txt', 'vocab.json'],
      ['merges.txt', 'vocab.json'],
    ],
  ])('fetches one vocabulary of %j', async (names, fetched) => {
    hub.publish(ID, Object.fromEntries(names.map((name) => [name, name])));
    await readTexts();
    expect(downloads(hub)).toEqual(fetched);
  });

  test('takes a branch, a pull request or a commit', async () => {
    const first = hub.publish(ID, MODEL);
    hub.publish(ID, NEWER);
    hub.publish(ID, { 'tokenizer.json': 'proposed' }, { branch: 'refs/pr/1' });
    expect(await readTexts()).toEqual(NEWER);
    expect(await readTexts(ID, { revision: first })).toEqual(MODEL);
    expect(await readTexts(ID, { revision: 'refs/pr/1' })).toEqual({ 'tokenizer.json': 'proposed' });
  });

  test('stays with one commit while the branch moves', async () => {
    hub.publish(ID, MODEL);
    expect(await readTexts(ID, { onProgress: () => hub.publish(ID, NEWER) })).toEqual(MODEL);
  });

  test('reports progress up to the size of the file', async () => {
    hub.publish(ID, { 'tokenizer.json': 'x'.repeat(500_000) });
    const onProgress = jest.fn();
    await readModelFiles(ID, { onProgress });
    expect(onProgress.mock.calls.length).toBeGreaterThan(1);
    expect(onProgress).toHaveBeenLastCalledWith({ file: 'tokenizer.json', loaded: 500_000, total: 500_000 });
  });

  test('rejects with the reason of an abort, even when the cache could answer', async () => {
    hub.publish(ID, MODEL);
    await readTexts();
    const controller = new AbortController();
    hub.fail(/revision/, () => controller.abort('closing'));
    await expect(readTexts(ID, { signal: controller.signal })).rejects.toBe('closing');
  });
});

describe('the token', () => {
  beforeEach(() => hub.publish(ID, MODEL, { access: 'private' }));

  test('goes to the Hub, and not to the origin that it redirects to', async () => {
    process.env.HF_TOKEN = hub.token;
    expect(await readTexts()).toEqual(MODEL);
    const sent = (toStore) => hub.requests.filter(({ atStore }) => atStore === toStore).map((r) => r.authorization);
    expect(new Set(sent(false))).toEqual(new Set([`Bearer ${hub.token}`]));
    expect(sent(true)).toEqual([undefined]);
  });

  test('survives the redirect of a renamed model', async () => {
    process.env.HF_TOKEN = hub.token;
    hub.fail(/old-name/, (req, res) => res.writeHead(307, { location: req.url?.replace('old-name', ID) }).end());
    expect(await readTexts('old-name')).toEqual(MODEL);
  });

  test('comes from the file of "hf auth login", unless HF_TOKEN is set', async () => {
    await writeFiles(hub.home, { token: `${hub.token}\r\n` });
    expect(await readTexts()).toEqual(MODEL);
    process.env.HF_TOKEN = 'hf_other';
    await readTexts();
    expect(hub.requests.at(-1).authorization).toBe('Bearer hf_other');
  });

  test('is not sent under HF_HUB_DISABLE_IMPLICIT_TOKEN', async () => {
    Object.assign(process.env, { HF_TOKEN: hub.token, HF_HUB_DISABLE_IMPLICIT_TOKEN: 'true' });
    await expectUnavailable(readTexts(), /If it is private, unset HF_HUB_DISABLE_IMPLICIT_TOKEN/);
    expect(hub.requests.map(({ authorization }) => authorization)).toEqual([undefined]);
  });

  test.each(['private', 'gated'])('may be refused once a %s model is cached', async (access) => {
    process.env.HF_TOKEN = hub.token;
    await readTexts();
    hub.publish(ID, NEWER, { access });
    process.env.HF_TOKEN = 'hf_expired';
    expect(await readTexts()).toEqual(MODEL);
  });
});

describe('refusals', () => {
  test('a gated model', async () => {
    hub.publish(ID, MODEL, { access: 'gated' });
    await expectUnavailable(readTexts(), /is gated\. Accept its terms.*HF_TOKEN/);
    process.env.HF_TOKEN = hub.token;
    expect(await readTexts()).toEqual(MODEL);
  });

  test('a missing model, with the URL in the cause', async () => {
    await expectUnavailable(readTexts(), /not found on the Hub/);
    await expect(readTexts()).rejects.toHaveProperty('cause.message', expect.stringContaining(hub.url));
  });

  test('a forbidden model', async () => {
    hub.fail(/./, answer(403));
    await expectUnavailable(readTexts(), /refused access/);
  });

  test.each(['v9', 'f'.repeat(40)])('the unknown revision %s', async (revision) => {
    hub.publish(ID, MODEL);
    await expectUnavailable(readTexts(ID, { revision }), /not that revision/);
  });

  test.each([
    [/api/, answer(404)],
    [/tree/, answer(404)],
    [/tree/, answer(501)],
    [/tree/, answer(200, '<html>')],
  ])('a mirror that does not serve %s', async (route, handler) => {
    hub.publish(ID, MODEL);
    hub.fail(route, handler);
    await expectUnavailable(readTexts(), /HF_ENDPOINT does not list the model's files/);
  });

  test('a model with no tokenizer.json', async () => {
    hub.publish(ID, { 'model.gguf': 'weights' });
    await expectUnavailable(readTexts(), /no tokenizer\.json/);
  });
});

describe('names that would leave the cache', () => {
  const strayFiles = async () =>
    (await filesBelow(hub.home)).filter((path) => !path.startsWith(join('hub', 'models--')));

  test.each(['../../../x', '/x', 'a/../../x', 'a\\..\\x', 'a//b', '', 'a\0'])('the revision %j', async (revision) => {
    await expectUnavailable(readTexts(ID, { revision }), /not a valid name/);
    expect(hub.requests).toEqual([]);
  });

  test('a commit', async () => {
    hub.fail(/revision/, answer(200, '{"sha": "../../../x"}'));
    await expectUnavailable(readTexts(), /does not list/);
    expect(hub.requests).toHaveLength(1);
  });

  test('a file name', async () => {
    hub.publish(ID, {
      ...MODEL,
      '../../../../config.json': '',
      'additional_chat_templates/../../../../../x.jinja': '',
    });
    expect(await readTexts()).toEqual(MODEL);
    expect(await strayFiles()).toEqual([]);
  });

  test('an etag', async () => {
    hub.publish(ID, MODEL);
    await writeFiles(hub.home, { outside: 'not a blob' });
    const size = MODEL['tokenizer.json'].length;
    hub.fail(
      /tree/,
      answer(200, JSON.stringify([{ type: 'file', path: 'tokenizer.json', size, oid: '../../../outside' }])),
    );
    await expectUnavailable(readTexts(), /download failed/);
  });
});
