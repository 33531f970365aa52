import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { isEssentialFile, isSettingsFile, type ModelFiles } from '../../files';
import { readLargeFile } from '../../large-buffer';
import { usesMistralTokenizer } from '../../tokenizer/files';
import { listFolder } from './folder';
import { isCommit, isEtag } from './hub-names';
import type { FileChoice } from './options';

export interface Snapshot extends Required<ModelFiles> {
  /** Whether `names` is the Hub's own listing, or only what is on disk. */
  isListed: boolean;
  /** Whether it has the files that every use of the model depends on. */
  isUsable: boolean;
}

export interface CacheEntry {
  name: string;
  etag: string;
  bytes: Uint8Array;
}

// Ours stay out of Python's `trees`: with a listing there, its offline snapshot_download refuses a partial snapshot.
const OUR_LISTINGS = '.tokenize-router';
const PYTHON_LISTINGS = 'trees';

/** What AutoTokenizer asks for. A mark in `.no_exist` tells it, offline, that the model has no such file. */
const FILES_PYTHON_TRIES = [
  'added_tokens.json',
  'chat_template.jinja',
  'config.json',
  'special_tokens_map.json',
  'tokenizer.model',
  'tokenizer_config.json',
];

/** One model's part of the Hugging Face cache, laid out as Python's huggingface_hub has it. */
export class HubCache {
  readonly folder: string;
  /** Kept here too, since a read-only cache cannot record that one of its snapshots lacks a file. */
  private readonly knownListings = new Map<string, string[]>();

  constructor(
    cacheFolder: string,
    id: string,
    private readonly choose: FileChoice,
  ) {
    this.folder = join(cacheFolder, `models--${id.replace('/', '--')}`);
  }

  async readRef(revision: string): Promise<string | undefined> {
    const commit = (await this.read('refs', revision))?.toString().trim();
    return isCommit(commit) ? commit : undefined;
  }

  async readBlob(etag: string): Promise<Uint8Array | undefined> {
    return isEtag(etag) ? this.read('blobs', etag) : undefined;
  }

  readFile(commit: string, name: string): Promise<Uint8Array | undefined> {
    return this.read('snapshots', commit, name);
  }

  async readSnapshot(commit: string): Promise<Snapshot> {
    // Disk first: a writer saves the listing before any link, so no link of its making is seen without the listing.
    const onDisk = await listFolder(join(this.folder, 'snapshots', commit)).catch(() => []);
    const listing =
      this.knownListings.get(commit) ??
      (await this.readListing(OUR_LISTINGS, commit)) ??
      (await this.readListing(PYTHON_LISTINGS, commit));
    const names = listing ?? onDisk;
    const wanted = this.choose(names);
    const contents: ModelFiles['contents'] = {};
    for (const name of wanted) {
      const bytes = await this.readFile(commit, name);
      if (bytes) contents[name] = bytes;
    }
    const isListed = listing !== undefined;
    const missing = wanted.filter((name) => !contents[name]);
    const isUsable = !missing.some(isEssentialFile) && (isListed || (await this.hasTokenizer(commit, names)));
    return { contents, names, missing, isListed, isUsable };
  }

  async writeListing(commit: string, names: string[]): Promise<void> {
    this.knownListings.set(commit, names);
    // Python's scan calls a model without this folder corrupt.
    await mkdir(join(this.folder, 'snapshots'), { recursive: true });
    const files = Object.fromEntries(names.map((name) => [name, {}]));
    await this.write(join(this.folder, OUR_LISTINGS, `${commit}.json`), JSON.stringify({ files }));
  }

  async addToSnapshot(commit: string, names: string[], entries: CacheEntry[]): Promise<void> {
    const snapshot = join(this.folder, 'snapshots', commit);
    await mkdir(snapshot, { recursive: true });
    for (const { name, etag, bytes } of entries) {
      const blob = join(this.folder, 'blobs', etag);
      const link = join(snapshot, name);
      await this.write(blob, bytes);
      // Where links are not allowed, as on most Windows accounts, Python too keeps a plain file in the snapshot.
      await this.place(link, (path) => symlink(relative(dirname(link), blob), path)).catch(() =>
        this.write(link, bytes),
      );
    }
    for (const name of FILES_PYTHON_TRIES.filter((name) => !names.includes(name))) {
      await this.write(join(this.folder, '.no_exist', commit, name), '');
    }
  }

  async writeRef(revision: string, commit: string): Promise<void> {
    if (revision === commit || (await this.readRef(revision)) === commit) return;
    await this.write(join(this.folder, 'refs', revision), commit);
  }

  /** With no listing to go by, tells the work of AutoTokenizer from that of a tool that fetched one file. */
  private async hasTokenizer(commit: string, names: string[]): Promise<boolean> {
    const config = 'tokenizer_config.json';
    const vocabulary = this.choose(names).filter((name) => !isSettingsFile(name));
    if (vocabulary.length === 0) return false;
    // Mistral's library fetches its one file and no config.
    if (usesMistralTokenizer(names)) return true;
    return names.includes(config) || !!(await this.read('.no_exist', commit, config));
  }

  private readListing(listings: string, commit: string): Promise<string[] | undefined> {
    return readFile(join(this.folder, listings, `${commit}.json`), 'utf8')
      .then((text) => Object.keys(JSON.parse(text).files))
      .catch(() => undefined);
  }

  private read(...path: string[]): Promise<Buffer | undefined> {
    return readLargeFile(join(this.folder, ...path)).catch(() => undefined);
  }

  private write(target: string, data: Uint8Array | string): Promise<void> {
    return this.place(target, (path) => writeFile(path, data, { flush: true }));
  }

  /** Creates under a name of its own and renames, so that no reader sees half a file and no writer needs a lock. */
  private async place(target: string, create: (path: string) => Promise<void>): Promise<void> {
    const unfinished = join(this.folder, 'blobs', `${randomUUID()}.incomplete`);
    for (const path of [unfinished, target]) await mkdir(dirname(path), { recursive: true });
    try {
      await create(unfinished);
      await rename(unfinished, target);
    } finally {
      await rm(unfinished, { force: true });
    }
  }
}
