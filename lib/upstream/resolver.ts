import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { modelUnavailable } from '../errors';
import type { Model } from '../models/model';
import { VIA_HEADER } from './connection';
import { readAddresses, readSettings, type Upstream, type UpstreamOptions } from './options';
import type { ServerStatus } from './status';
import { Watch } from './watch';

export interface UpstreamResolver {
  (name?: string, context?: { req: Pick<IncomingMessage, 'headers'> }): Model | Promise<Model | undefined>;
  /** The names that the servers list now. */
  readonly names: readonly string[];
  readonly defaultModel: string | undefined;
  /** Settles when every server's models have had their first proof, and rejects if a server could not be read. */
  readonly ready: Promise<void>;
  /** What is answered here and what is asked, for each server. */
  status(): ServerStatus[];
  /** Ends all calls and downloads, and lets go of the models. */
  close(): Promise<void>;
}

/** How long a request waits for a list or a first proof, which a download or a hung server can drag out. */
const PATIENCE_MS = 3000;
const LONGEST_VIA = 32;

const briefly = (work: Promise<unknown>) => Promise.race([work, setTimeout(PATIENCE_MS, undefined, { ref: false })]);

/** Only ids are taken from the header, since it is sent on. */
function viaOf(header: string | string[] | undefined) {
  return header ? (String(header).match(/[0-9a-f-]{36}/g) ?? []).slice(-LONGEST_VIA) : [];
}

/** Serves the models that servers list: from their files where probes prove the ids equal, and else by asking. */
export function upstreamResolver(servers: Upstream, options: UpstreamOptions = {}): UpstreamResolver {
  const addresses = readAddresses(servers);
  const settings = readSettings(options);
  const id = randomUUID();
  const closing = new AbortController();
  const watches = addresses.map((address) => new Watch(address, settings, id, closing.signal));

  const ready = Promise.all(watches.map(start)).then((failures) => {
    const failure = failures.find(Boolean);
    if (failure) throw failure;
  });
  // Nobody has to await `ready`: a failure is logged, and requests get it too.
  ready.catch(() => {});

  async function start(watch: Watch) {
    await watch.look();
    const { failure, address, models } = watch;
    await Promise.all(models.map(({ firstProof }) => firstProof));
    return failure && modelUnavailable(`The server at ${address.url} cannot be read: ${failure.reason}.`);
  }

  /** Several served names for one root are one model. */
  function defaultModel() {
    if (settings.defaultModel) return settings.defaultModel;
    const listings = watches.flatMap(({ models }) => models.map(({ listing }) => listing));
    return new Set(listings.map(({ root, name }) => root ?? name)).size === 1 ? listings[0].name : undefined;
  }

  /** Of several servers with a name, the first that is up. */
  function find(requested: string | undefined) {
    const name = requested || defaultModel() || '';
    const having = watches.filter(({ byName }) => byName.has(name));
    return (having.find(({ failure }) => !failure) ?? having[0])?.byName.get(name);
  }

  async function findNew(name: string | undefined, via: string[]) {
    if (!find(name)) await briefly(Promise.all(watches.map((watch) => watch.lookUnlessRecent())));
    const served = find(name);
    if (served) return briefly(served.firstProof).then(() => served.model(via));
    // It may be a model of a server that has not answered.
    if (watches.some((watch) => !watch.isUp))
      throw modelUnavailable("The model's server does not answer, so its models are unknown. Try again.");
    return undefined;
  }

  const resolve = (name?: string, context?: { req: Pick<IncomingMessage, 'headers'> }) => {
    if (closing.signal.aborted) throw modelUnavailable('The models have been closed.');
    const via = viaOf(context?.req.headers[VIA_HEADER]);
    if (via.includes(id))
      throw modelUnavailable("The upstream is this router itself. Set it to the model's own server.");
    const served = find(name);
    return served && !served.isFresh ? served.model(via) : findNew(name, via);
  };

  async function close() {
    closing.abort();
    await Promise.all(watches.map((watch) => watch.close()));
    await ready.catch(() => {});
  }

  const status = () => watches.map((watch) => watch.status());
  return Object.defineProperties(Object.assign(resolve, { ready, status, close }), {
    names: { enumerable: true, get: () => [...new Set(watches.flatMap(({ byName }) => [...byName.keys()]))] },
    defaultModel: { enumerable: true, get: defaultModel },
  }) as UpstreamResolver;
}
