import { createHash } from 'node:crypto';
import { cannotList, failureOf } from './hub-failure';
import { isCommit } from './hub-names';
import { openTransport, type Transport } from './hub-proxy';
import { PassingFailure, retrying } from './hub-retry';
import type { HubSettings } from './hub-settings';
import type { ReadOptions } from './options';

export interface HubFile {
  name: string;
  size: number;
  /** The file's name among the cache's blobs: its SHA-256 if it is in Git LFS, else its Git object id. */
  etag: string;
  inLfs: boolean;
}

interface TreeEntry {
  type: string;
  path: string;
  size: number;
  oid: string;
  lfs?: { oid: string };
}

// Both are far beyond any real model, and stop a faulty mirror from filling memory.
const MAX_FILE_BYTES = 512 * 2 ** 20;
const MAX_TREE_PAGES = 200;

/** Only the query is taken from the link, because a mirror's links may name the Hub that it mirrors. */
const nextPageQuery = (headers: Headers) => headers.get('link')?.match(/<[^>?]*(\?[^>]*)>;\s*rel="next"/)?.[1];

export class HubClient {
  private transport?: Transport;

  constructor(
    private readonly id: string,
    private readonly settings: HubSettings,
    private readonly options: ReadOptions,
  ) {}

  /** Tries once: whether to try again depends on what is cached. */
  async resolveCommit(revision: string): Promise<string> {
    const { body } = await this.getJson<{ sha?: unknown } | null>(`revision/${encodeURIComponent(revision)}`);
    if (!isCommit(body?.sha)) throw cannotList(new Error(`The Hub named no commit for ${this.id} at ${revision}`));
    return body.sha;
  }

  async listFiles(commit: string): Promise<HubFile[]> {
    const pages: TreeEntry[][] = [];
    for (let query: string | undefined = '?recursive=true'; query;) {
      if (pages.length === MAX_TREE_PAGES) throw cannotList(new Error(`The Hub's listing of ${this.id} does not end`));
      const route = `tree/${commit}${query}`;
      const { body, headers } = await retrying(() => this.getJson<TreeEntry[]>(route), this.options.signal);
      if (!Array.isArray(body)) throw cannotList(new Error(`The Hub's listing of ${this.id} is not a list`));
      pages.push(body.filter(({ type }) => type === 'file'));
      query = nextPageQuery(headers);
    }
    return pages.flat().map(({ path, size, oid, lfs }) => ({ name: path, size, etag: lfs?.oid ?? oid, inLfs: !!lfs }));
  }

  /** Goes on where a cut download stopped, if the server takes ranges. */
  async download(commit: string, { name, size, etag, inLfs }: HubFile): Promise<Uint8Array> {
    if (size > MAX_FILE_BYTES) throw new Error(`The Hub lists ${name} with ${size} bytes, which is too large`);
    const path = `${this.id}/resolve/${commit}/${name.split('/').map(encodeURIComponent).join('/')}`;
    const bytes = Buffer.alloc(size);
    const newHash = () => (inLfs ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`));
    let hash = newHash();
    let loaded = 0;
    const receive = async ({ status, body }: Response, timeout: NodeJS.Timeout) => {
      if (status !== 206) [hash, loaded] = [newHash(), 0];
      for await (const chunk of body ?? []) {
        if (loaded + chunk.length > size) throw new Error(`The download of ${name} is longer than ${size} bytes`);
        timeout.refresh();
        bytes.set(chunk, loaded);
        hash.update(chunk);
        loaded += chunk.length;
        this.options.onProgress?.({ file: name, loaded, total: size });
      }
      if (loaded < size) throw new PassingFailure(`The download of ${name} ended at ${loaded} of ${size} bytes`);
    };
    const range = () => (loaded > 0 && loaded < size ? { range: `bytes=${loaded}-` } : undefined);
    await retrying(() => this.get(path, 'file', receive, range()), this.options.signal);
    if (hash.digest('hex') !== etag) throw new Error(`The download of ${name} does not match its checksum`);
    return bytes;
  }

  async close() {
    await this.transport?.close?.();
  }

  private getJson<Body>(route: string) {
    return this.get(`api/models/${this.id}/${route}`, 'listing', async (response) => {
      const text = await response.text();
      try {
        return { body: JSON.parse(text) as Body, headers: response.headers };
      } catch (cause) {
        throw cannotList(cause);
      }
    });
  }

  private async get<Result>(
    path: string,
    kind: 'file' | 'listing',
    read: (response: Response, timeout: NodeJS.Timeout) => Promise<Result>,
    headers?: Record<string, string>,
  ): Promise<Result> {
    const { endpoint, token, downloadTimeoutMs, metadataTimeoutMs } = this.settings;
    const url = `${endpoint}/${path}`;
    const request = new AbortController();
    // A download that stalls is a cut one. A Hub that never answers is not asked again.
    const [timeoutMs, Failure] = kind === 'file' ? [downloadTimeoutMs, PassingFailure] : [metadataTimeoutMs, Error];
    const timeout = setTimeout(() => request.abort(new Failure(`${url} timed out after ${timeoutMs} ms`)), timeoutMs);
    try {
      this.transport ??= openTransport(this.settings);
      // `fetch` drops the Authorization header at a redirect to another origin.
      const response = await this.transport.fetch(url, {
        headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
        signal: AbortSignal.any([request.signal, this.options.signal ?? request.signal]),
      });
      if (!response.ok) throw failureOf(response, this.settings, kind === 'listing');
      return await read(response, timeout);
    } finally {
      clearTimeout(timeout);
      // An unread body would hold its socket, and with it the process.
      request.abort();
    }
  }
}
