import cluster from 'node:cluster';
import { EXIT, tell } from '../failure';
import { keepMetricsForCluster } from './cluster-metrics';
import { stopSignal } from './signals';

const RESTART_DELAY = 1000;

/** Runs this command in several processes that share its port. Resolves to the port once they all listen. */
export async function startCluster(size: number) {
  keepMetricsForCluster();
  let state: 'starting' | 'serving' | 'stopping' = 'starting';

  function stop() {
    state = 'stopping';
    for (const member of Object.values(cluster.workers ?? {})) member?.process.kill();
  }

  cluster.on('exit', ({ process: { pid } }, code, signal) => {
    if (state === 'serving') {
      tell(`Process ${pid} ended (${signal ?? `exit code ${code}`}). Starting another.`);
      setTimeout(() => state === 'serving' && cluster.fork(), RESTART_DELAY);
    } else if (state === 'starting') {
      process.exitCode = code || EXIT.failure;
      stop();
    } else if (code) process.exitCode ||= code;
  });
  void stopSignal().then(stop);

  const start = () =>
    new Promise<number>((resolve) =>
      cluster.fork().once('listening', ({ port }) => state === 'starting' && resolve(port)),
    );
  // The first goes alone, so that a model is downloaded once and a mistake is reported once.
  const port = await start();
  await Promise.all(Array.from({ length: size - 1 }, start));
  state = 'serving';
  return port;
}
