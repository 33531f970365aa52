import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import timers from 'node:timers/promises';
import { readModelFiles } from '../../../lib/models/source';
import { etagOf } from '../../support/stand-in-hub';

export const ID = 'acme/chat';

export const MODEL = {
  'tokenizer.json': '{"model": "tokenizer"}',
  'tokenizer_config.json': '{"eos_token": "终"}',
  'config.json': '{"max_position_embeddings": 8}',
  'chat_template.jinja': '{{ messages }}',
  'additional_chat_templates/tool use.jinja': '{{ tools }}',
};

export const REPOSITORY = { ...MODEL, 'model.safetensors': 'weights', 'tekken.json': '{}' };

export const without = (files, name) =>
  Object.fromEntries(Object.entries<string>(files).filter(([key]) => key !== name));

export async function readTexts(source = ID, options = {}) {
  const { contents } = await readModelFiles(source, options);
  return Object.fromEntries(Object.entries(contents).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
}

export async function expectUnavailable(reading, message) {
  await expect(reading).rejects.toMatchObject({ code: 'model_unavailable', message: expect.stringMatching(message) });
  await expect(reading).rejects.toMatchObject({
    message: expect.not.stringMatching(/127\.0\.0\.1|stand-in-hub-|hf_standin/),
  });
}

export async function writeFiles(folder, files) {
  for (const [name, content] of Object.entries<string>(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

export async function filesBelow(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

export const cachePath = (hub, ...path) => join(hub.home, 'hub', 'models--acme--chat', ...path);

/** Leaves what Python's hf_hub_download leaves after fetching each of these files. */
export async function fillAsPython(hub, commit, files) {
  await writeFiles(cachePath(hub), { 'refs/main': commit });
  for (const [name, content] of Object.entries<string>(files)) {
    const blob = `blobs/${etagOf(name, content)}`;
    const link = cachePath(hub, 'snapshots', commit, name);
    await writeFiles(cachePath(hub), { [blob]: content });
    await mkdir(dirname(link), { recursive: true });
    await symlink(relative(dirname(link), cachePath(hub, blob)), link);
  }
}

export const downloads = (hub) =>
  hub.requests
    .filter(({ url, atStore }) => url.includes('/resolve/') && !atStore)
    .map(({ url }) => decodeURIComponent(url.split('/').slice(5).join('/')));

export const answer =
  (status, body = '', headers = {}) =>
  (_req, res) =>
    res.writeHead(status, headers).end(body);

/** Makes the pauses between tries take no time, and returns a function that lists their lengths. */
export function skipPauses() {
  let pause;
  beforeEach(() => {
    pause = jest.spyOn(timers, 'setTimeout').mockResolvedValue(undefined);
  });
  afterEach(() => pause.mockRestore());
  return () => pause.mock.calls.map(([milliseconds]) => milliseconds);
}

export const cutOff = (_req, res) => res.writeHead(200, { 'content-length': 14 }).write('{{', () => res.destroy());
