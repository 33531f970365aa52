import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

type Files = Record<string, string | Buffer>;

const PAGE_SIZE = 3;
const ROUTE = /^\/(?:api\/models\/)?(.+?)\/(revision|tree|resolve)\/([^/]+)\/?(.*)$/;

const digest = (algorithm: string, content: string | Buffer, prefix = '') =>
  createHash(algorithm).update(prefix).update(content).digest('hex');

const gitObjectId = (content: string | Buffer) => digest('sha1', content, `blob ${Buffer.byteLength(content)}\0`);

/** As for most large models on the Hub, the weights and tokenizer.json are in Git LFS. */
const isInLfs = (name: string) => name === 'tokenizer.json' || name.endsWith('.safetensors');

export const etagOf = (name: string, content: string | Buffer) =>
  isInLfs(name) ? digest('sha256', content) : gitObjectId(content);

async function listen(handler: RequestListener) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** The Hub's routes on loopback, with a second origin for LFS files, like the Hub's file store. */
export class StandInHub {
  url = '';
  /** A scratch HF_HOME. */
  home = '';
  requests: { url: string; authorization?: string; atStore: boolean }[] = [];
  private faults: [RegExp, RequestListener][] = [];
  private models = new Map<string, { revisions: Map<string, string>; access?: 'gated' | 'private' }>();
  private commits = new Map<string, Files>();
  private storeUrl = '';
  private closers: (() => Promise<unknown>)[] = [];
  /** The one token that opens gated and private models. */
  readonly token = 'hf_standin';

  /** Points the branch at a new commit of these files, and returns the commit. */
  publish(
    id: string,
    files: Files,
    { branch = 'main', access }: { branch?: string; access?: 'gated' | 'private' } = {},
  ) {
    const commit = digest('sha1', `${id} ${this.commits.size}`);
    const revisions = this.models.get(id)?.revisions ?? new Map();
    this.models.set(id, { revisions: revisions.set(branch, commit).set(commit, commit), access });
    this.commits.set(commit, files);
    return commit;
  }

  /** Hands requests for matching URLs, at either origin, to `handler` until `recover`. */
  fail(url: RegExp, handler: RequestListener) {
    this.faults.push([url, handler]);
  }

  /** As `fail`, for the next few such requests only. */
  failNext(url: RegExp, times: number, handler: RequestListener) {
    const fault: [RegExp, RequestListener] = [
      url,
      (req, res) => {
        if (--times === 0) this.faults = this.faults.filter((it) => it !== fault);
        handler(req, res);
      },
    ];
    this.faults.push(fault);
  }

  recover() {
    this.faults = [];
  }

  async start() {
    const [hub, store] = [await listen(this.handler(false)), await listen(this.handler(true))];
    this.home = await mkdtemp(join(tmpdir(), 'stand-in-hub-'));
    this.url = hub.url;
    this.storeUrl = store.url;
    this.closers = [hub.close, store.close];
  }

  /** Closes both origins, so that connections are refused. */
  async stop() {
    await Promise.all(this.closers.map((close) => close()));
  }

  reset() {
    this.recover();
    this.requests = [];
    this.models.clear();
    this.commits.clear();
  }

  private handler(atStore: boolean): RequestListener {
    return (req, res) => {
      const { url = '', headers } = req;
      this.requests.push({ url, authorization: headers.authorization, atStore });
      const fault = this.faults.find(([pattern]) => pattern.test(url));
      if (fault) return fault[1](req, res);

      const { pathname, searchParams } = new URL(url, this.url);
      const [, id, route, revision, name] = (pathname.match(ROUTE) ?? []).map(decodeURIComponent);
      const refuse = (status: number, code: string) => res.writeHead(status, { 'x-error-code': code }).end();
      const model = this.models.get(id);
      const mayRead = atStore || !model?.access || headers.authorization === `Bearer ${this.token}`;
      if (!model || (model.access === 'private' && !mayRead)) return refuse(401, 'RepoNotFound');
      const sha = model.revisions.get(revision);
      const files = sha && this.commits.get(sha);
      if (!files) return refuse(404, 'RevisionNotFound');

      if (route === 'revision') return res.end(JSON.stringify({ sha }));
      if (route === 'tree') {
        const start = Number(searchParams.get('cursor'));
        const entries = treeOf(files, mayRead);
        const next = `<${this.url}${pathname}?recursive=true&cursor=${start + PAGE_SIZE}>; rel="next"`;
        if (start + PAGE_SIZE < entries.length) res.setHeader('link', next);
        return res.end(JSON.stringify(entries.slice(start, start + PAGE_SIZE)));
      }
      if (!mayRead) return refuse(401, 'GatedRepo');
      if (!(name in files)) return refuse(404, 'EntryNotFound');
      if (isInLfs(name) && !atStore) return res.writeHead(302, { location: this.storeUrl + url }).end();
      return res.end(files[name]);
    };
  }
}

function treeOf(files: Files, showsLfsHashes: boolean) {
  return Object.entries(files).map(([path, content]) => ({
    type: 'file',
    path,
    size: Buffer.byteLength(content),
    oid: gitObjectId(content),
    lfs: isInLfs(path) ? { oid: showsLfsHashes ? etagOf(path, content) : '*'.repeat(64) } : undefined,
  }));
}

/** Gives each test an empty Hub and an empty cache, with the environment pointing at them and restored afterwards. */
export function useStandInHub() {
  const hub = new StandInHub();
  let environment: jest.ReplaceProperty<NodeJS.ProcessEnv>;
  beforeEach(async () => {
    await hub.start();
    const unrelated = Object.entries(process.env).filter(([name]) => !/^(HF|HUGGING|TRANSFORMERS)|_proxy$/i.test(name));
    const variables = { ...Object.fromEntries(unrelated), HF_ENDPOINT: hub.url, HF_HOME: hub.home };
    environment = jest.replaceProperty(process, 'env', variables);
  });
  afterEach(async () => {
    environment.restore();
    await hub.stop();
    await rm(hub.home, { recursive: true });
    hub.reset();
  });
  return hub;
}
