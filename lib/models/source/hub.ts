import { modelUnavailable } from '../../errors';
import { isSettingsFile, type ModelFiles } from '../../files';
import { type CacheEntry, HubCache } from './hub-cache';
import { HubClient } from './hub-client';
import { Refusal } from './hub-failure';
import { isCommit, isRevision } from './hub-names';
import { retrying } from './hub-retry';
import { readHubSettings } from './hub-settings';
import type { FileChoice, ReadOptions } from './options';

const OFFLINE =
  'HF_HUB_OFFLINE is set, and the cache has no complete copy of the model. ' +
  'Load it once without HF_HUB_OFFLINE, or give a folder as its source.';
const OUTAGE =
  'The Hub could not be reached or the download failed, and the cache has no complete copy of the model. ' +
  'Check the network, HTTPS_PROXY and HF_ENDPOINT and try again, or give a folder as its source.';

// A read-only or full cache costs a download at the next start, not the model.
const ignoreFailedWrite = () => {};

/** Saves no file until all have arrived, and moves the ref last, so that a failure keeps the previous commit. */
async function readOnline(
  hub: HubClient,
  cache: HubCache,
  choose: FileChoice,
  revision: string,
  commit: string,
): Promise<ModelFiles> {
  const { contents, names: cachedNames, isListed, missing } = await cache.readSnapshot(commit);
  if (isListed && missing.length === 0) {
    await cache.writeRef(revision, commit).catch(ignoreFailedWrite);
    return { contents, names: cachedNames };
  }

  const files = await hub.listFiles(commit);
  const names = files.map(({ name }) => name);
  await cache.writeListing(commit, names).catch(ignoreFailedWrite);
  const added: CacheEntry[] = [];
  const wanted = choose(names);
  for (const file of files.filter(({ name }) => wanted.includes(name) && !contents[name])) {
    const bytes = (await cache.readBlob(file.etag)) ?? (await hub.download(commit, file));
    contents[file.name] = bytes;
    added.push({ ...file, bytes });
  }
  await cache
    .addToSnapshot(commit, names, added)
    .then(() => cache.writeRef(revision, commit))
    .catch(ignoreFailedWrite);
  return { contents, names };
}

async function readCached(cache: HubCache, revision: string): Promise<ModelFiles | undefined> {
  const commit = isCommit(revision) ? revision : await cache.readRef(revision);
  if (commit === undefined) return undefined;
  const { contents, names, missing, isUsable } = await cache.readSnapshot(commit);
  if (!isUsable) return undefined;
  if (missing.every(isSettingsFile)) return { contents, names, missing };
  // What is missing is the vocabulary, which a Mistral model may have here in another format.
  const standIn = await cache.readFile(commit, 'tokenizer.json');
  return standIn && { contents: { ...contents, 'tokenizer.json': standIn }, names, missing };
}

/** With a copy in the cache, a busy Hub is not waited for. */
async function findCommit(hub: HubClient, cache: HubCache, revision: string, signal?: AbortSignal) {
  if (isCommit(revision)) return revision;
  const attempt = () => hub.resolveCommit(revision);
  return (await readCached(cache, revision)) ? attempt() : retrying(attempt, signal);
}

export async function readFromHub(id: string, choose: FileChoice, options: ReadOptions): Promise<ModelFiles> {
  const { revision = 'main' } = options;
  if (!isRevision(revision)) {
    throw modelUnavailable(
      'The revision is not a valid name. Give a branch, a tag or a commit, such as "main" or "refs/pr/1".',
      new Error(`Invalid revision ${JSON.stringify(revision)} of ${id}`),
    );
  }
  const settings = await readHubSettings();
  const cache = new HubCache(settings.cacheFolder, id, choose);
  if (settings.offline) {
    const cached = await readCached(cache, revision);
    if (cached) return cached;
    throw modelUnavailable(OFFLINE, new Error(`No complete snapshot of ${revision} in ${cache.folder}`));
  }
  const hub = new HubClient(id, settings, options);
  try {
    const commit = await findCommit(hub, cache, revision, options.signal);
    return await readOnline(hub, cache, choose, revision, commit);
  } catch (error) {
    const refusal = error instanceof Refusal ? error : new Refusal(OUTAGE, error);
    const cached = refusal.isFinal ? undefined : await readCached(cache, revision);
    if (cached) return cached;
    throw modelUnavailable(refusal.message, refusal.cause);
  } finally {
    await hub.close();
  }
}
