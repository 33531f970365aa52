import cluster from 'node:cluster';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Model } from '../../models/model';
import { modelResolver } from '../../models/resolver';
import { CommandError, EXIT, tell } from '../failure';
import { openModel } from '../open-model';
import { createApp, type Served } from './app';
import { banner } from './banner';
import { startCluster } from './cluster';
import { metricsOfPrimary } from './cluster-metrics';
import { drainerOf } from './drain';
import { nameModels, type ServeFlags } from './flags';
import { createMetrics } from './metrics';
import { stopSignal } from './signals';
import { openUpstream } from './upstream';

/** Longer than the 60 seconds of nginx and most load balancers, which then never reuse a connection as we close it. */
const KEEP_ALIVE_TIMEOUT = 75_000;

async function openModels(sourceByName: Map<string, string>, flags: ServeFlags): Promise<Served> {
  if (flags.upstream) return openUpstream(flags.upstream, sourceByName, flags);
  const bySource = new Map<string, Model>();
  for (const source of new Set(sourceByName.values())) bySource.set(source, await openModel(source, flags));
  const models = [...sourceByName].map(([name, source]) => [name, bySource.get(source) as Model]);
  return modelResolver(Object.fromEntries(models));
}

async function startServer(resolver: Served, flags: ServeFlags) {
  const metrics = cluster.worker ? metricsOfPrimary(cluster.worker) : createMetrics();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_TIMEOUT }, createApp(resolver, flags, metrics));
  const drain = drainerOf(server);
  await once(server.listen(flags.port, flags.host), 'listening').catch(({ message }: Error) => {
    throw new CommandError(`Cannot listen (${message}). Choose another --port or --host.`);
  });

  void stopSignal().then(async () => {
    const cutOff = await drain(flags.shutdownTimeout * 1000);
    if (cutOff > 0) tell(`--shutdown-timeout has passed. Requests cut off: ${cutOff}.`);
    process.exit(cutOff > 0 ? EXIT.failure : 0);
  });
  return (server.address() as AddressInfo).port;
}

/** The port opens only when every model is loaded, so a server that answers at all is ready. */
export async function serve(sources: string[], flags: ServeFlags) {
  const { sourceByName, defaultModel } = nameModels(sources, flags);
  const port =
    cluster.isPrimary && flags.apiServerCount > 1
      ? await startCluster(flags.apiServerCount)
      : await startServer(await openModels(sourceByName, flags), { ...flags, defaultModel });
  if (cluster.isPrimary) console.log(banner([...sourceByName.keys()], { ...flags, port }));
}
