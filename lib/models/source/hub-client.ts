import { createHash } from 'node:crypto';
import { failureOf } from './hub-failure';
import { isCommit } from './hub-names';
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
  constructor(
    private readonly id: string,
    private readonly settings: HubSettings,
    private readonly options: ReadOptions,
  ) {}

  async resolveCommit(revision: string): Promise<string> {
    const { body } = await this.getJson<{ sha?: unknown }>(`revision/${encodeURIComponent(revision)}`);
    if (!isCommit(body.sha)) throw new Error(`The Hub named no commit for ${this.id} at ${revision}`);
    return body.sha;
  }

  async listFiles(commit: string): Promise<HubFile[]> {
    const pages: TreeEntry[][] = [];
    for (let query: string | undefined = '?recursive=true'; query; ) {
      if (pages.length === MAX_TREE_PAGES) throw new Error(`The Hub's listing of ${this.id} does not end`);
      const { body, headers } = await this.getJson<TreeEntry[]>(`tree/${commit}${query}`);
      pages.push(body.filter(({ type }) => type === 'file'));
      query = nextPageQuery(headers);
    }
    return pages.flat().map(({ path, size, oid, lfs }) => ({ name: path, size, etag: lfs?.oid ?? oid, inLfs: !!lfs }));
  }

  async download(commit: string, { name, size, etag, inLfs }: HubFile): Promise<Uint8Array> {
    if (size > MAX_FILE_BYTES) throw new Error(`The Hub lists ${name} with ${size} bytes, which is too large`);
    const path = `${this.id}/resolve/${commit}/${name.split('/').map(encodeURIComponent).join('/')}`;
    const bytes = Buffer.alloc(size);
    const hash = inLfs ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
    let loaded = 0;
    await this.get(path, this.settings.downloadTimeoutMs, async ({ body }, timeout) => {
      for await (const chunk of body ?? []) {
        if (loaded + chunk.length > size) throw new Error(`The download of ${name} is longer than ${size} bytes`);
        timeout.refresh();
        bytes.set(chunk, loaded);
        hash.update(chunk);
        loaded += chunk.length;
        this.options.onProgress?.({ file: name, loaded, total: size });
      }
    });
    if (loaded !== size || hash.digest('hex') !== etag) {
      throw new Error(`The download of ${name} (${loaded} of ${size} bytes) does not match its checksum`);
    }
    return bytes;
  }

  private getJson<Body>(route: string) {
    return this.get(`api/models/${this.id}/${route}`, this.settings.metadataTimeoutMs, async (response) => ({
      body: (await response.json()) as Body,
      headers: response.headers,
    }));
  }

  private async get<Result>(
    path: string,
    timeoutMs: number,
    read: (response: Response, timeout: NodeJS.Timeout) => Promise<Result>,
  ): Promise<Result> {
    const { endpoint, token } = this.settings;
    const url = `${endpoint}/${path}`;
    const request = new AbortController();
    const timeout = setTimeout(() => request.abort(new Error(`${url} timed out after ${timeoutMs} ms`)), timeoutMs);
    try {
      // `fetch` drops the Authorization header at a redirect to another origin.
      const response = await fetch(url, {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        signal: AbortSignal.any([request.signal, this.options.signal ?? request.signal]),
      });
      if (!response.ok) throw failureOf(response, endpoint);
      return await read(response, timeout);
    } finally {
      clearTimeout(timeout);
      // An unread body would hold its socket, and with it the process.
      request.abort();
    }
  }
}
