import { LOGGER, type Logger } from '../logger';
import { Model } from '../models/model';
import { type ModelEntry, readEntry } from '../models/resolver';
import { COUNT, checkOptions, isRecord, OBJECT, POSITIVE_INTEGER, rule, TEXT } from '../options';
import { jsonOf, member } from './reply';

/** Without a `source`, the settings apply to the Hub id that the server names. */
export type SourceEntry = Partial<Omit<ModelEntry, 'aliases'>>;

export interface UpstreamServer {
  /** With or without `/v1` at its end. */
  url: string | URL;
  apiKey?: string;
  /** By served name: a Hub id, a folder, settings, or a model that is already loaded. */
  sources?: Record<string, string | SourceEntry | Model>;
}

export type Upstream = string | URL | UpstreamServer | readonly (string | URL | UpstreamServer)[];

export interface UpstreamOptions {
  /** By default the servers' only model, if they have only one. */
  defaultModel?: string;
  logger?: Logger;
  workers?: number;
  /** The deadline of a call, waiting for a connection included. */
  timeoutMs?: number;
  /** Calls that requests may have open to one server. */
  concurrency?: number;
  /** The most bytes in one reply of a server. */
  replyBytes?: number;
  /** How often a server's list of models is read. */
  listEveryMs?: number;
  /** How often each model is proven again. */
  proveEveryMs?: number;
  /** Further probes: bodies for `/tokenize`, as values or as JSON text. */
  probes?: (object | string)[];
}

export type Settings = Required<Omit<UpstreamOptions, 'defaultModel' | 'workers'>> & UpstreamOptions;

export interface Address {
  /** Has no slash at its end, and no credentials. */
  url: string;
  apiKey: string | undefined;
  sources: Map<string, SourceEntry | Model>;
}

/** A longer delay would make a timer fire at once. */
const DELAY = rule(
  'a whole number from 1 to 2147483647',
  (value) => POSITIVE_INTEGER.accepts(value) && (value as number) < 2 ** 31,
);

const isBody = (body: unknown) => {
  const value = typeof body === 'string' ? jsonOf({ bytes: Buffer.from(body) }) : body;
  return typeof member(value, 'prompt') === 'string' || Array.isArray(member(value, 'messages'));
};

const RULES = {
  defaultModel: TEXT,
  logger: LOGGER,
  workers: COUNT,
  timeoutMs: DELAY,
  concurrency: POSITIVE_INTEGER,
  replyBytes: POSITIVE_INTEGER,
  listEveryMs: DELAY,
  proveEveryMs: DELAY,
  probes: rule('an array of bodies for /tokenize', (value) => Array.isArray(value) && value.every(isBody)),
};

const DEFAULTS = {
  timeoutMs: 30_000,
  concurrency: 16,
  replyBytes: 64 << 20,
  listEveryMs: 15_000,
  proveEveryMs: 60_000,
};

export const readSettings = (options: UpstreamOptions): Settings => ({
  ...DEFAULTS,
  logger: console,
  probes: [],
  ...checkOptions('upstreamResolver', options, RULES),
});

function isPlainUrl(value: unknown) {
  if (!URL.canParse(String(value))) return false;
  const { protocol, username, password, search, hash } = new URL(String(value));
  return /^https?:$/.test(protocol) && !(username || password || search || hash);
}

// No message quotes its value, which may hold a key.
const SERVER_RULES = {
  url: rule('a URL such as http://127.0.0.1:8000, with no credentials or query (a key goes in "apiKey")', isPlainUrl),
  apiKey: rule('printable ASCII text', (value) => typeof value === 'string' && /^[ -~]*$/.test(value.trim())),
  sources: OBJECT,
};

function readAddress(server: unknown): Address {
  const given = (isRecord(server) && !(server instanceof URL) ? server : { url: server }) as Partial<UpstreamServer>;
  const { url, apiKey, sources = {} } = checkOptions('upstream', { ...given, url: given.url ?? '' }, SERVER_RULES);
  const read = ([name, entry]: [string, string | SourceEntry | Model]) =>
    [name, entry instanceof Model ? entry : readEntry(`sources[${JSON.stringify(name)}]`, entry)] as const;
  return {
    url: new URL(url).href.replace(/(\/v1)?\/*$/, ''),
    apiKey: apiKey?.trim() || undefined,
    sources: new Map(Object.entries(sources).map(read)),
  };
}

export function readAddresses(servers: Upstream): Address[] {
  const list: unknown[] = [servers].flat();
  if (list.length === 0) throw new TypeError(`upstream: give at least one server, as in 'http://127.0.0.1:8000'.`);
  return list.map(readAddress);
}
