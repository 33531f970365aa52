import { modelUnavailable, TokenizeError } from '../../errors';
import type { ModelFiles } from '../../files';
import { type CacheEntry, HubCache } from './hub-cache';
import { HubClient } from './hub-client';
import { isCommit, isRevision } from './hub-names';
import { readHubSettings } from './hub-settings';
import type { FileChoice, ReadOptions } from './options';

const OFFLINE =
  'HF_HUB_OFFLINE is set, and the cache has no complete copy of the model. ' +
  'Load it once without HF_HUB_OFFLINE, or give a folder as its source.';
const OUTAGE =
  'The Hub could not be reached or the download failed, and the cache has no complete copy of the model. ' +
  'Check the network and HF_ENDPOINT and try again, or give a folder as its source.';

// A read-only or full cache costs a download at the next start, not the model.
const ignoreFailedWrite = () => {};

/** Saves no file until all have arrived, and moves the ref last, so that a failure keeps the previous commit. */
async function readOnline(hub: HubClient, cache: HubCache, choose: FileChoice, revision: string): Promise<ModelFiles> {
  const commit = isCommit(revision) ? revision : await hub.resolveCommit(revision);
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

async function readCached(cache: HubCache, revision: string, message: string, cause: unknown): Promise<ModelFiles> {
  const commit = isCommit(revision) ? revision : await cache.readRef(revision);
  const snapshot = commit === undefined ? undefined : await cache.readSnapshot(commit);
  if (!snapshot?.isUsable) throw modelUnavailable(message, cause);
  return { contents: snapshot.contents, names: snapshot.names, missing: snapshot.missing };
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
    return readCached(cache, revision, OFFLINE, new Error(`No complete snapshot of ${revision} in ${cache.folder}`));
  }
  try {
    return await readOnline(new HubClient(id, settings, options), cache, choose, revision);
  } catch (error) {
    if (error instanceof TokenizeError) throw error;
    return readCached(cache, revision, OUTAGE, error);
  }
}
