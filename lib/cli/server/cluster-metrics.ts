import cluster, { type Worker } from 'node:cluster';
import type { RequestEvent } from '../../http/exchange';
import { createMetrics, type Metrics } from './metrics';

interface Report {
  events?: RequestEvent[];
  wantsText?: boolean;
}

// Sending fails only when the other process is gone, which the cluster deals with.
const ignoreFailure = () => {};

/** The primary keeps the only registry. A sum of one for each process would fall whenever a process is replaced. */
export function keepMetricsForCluster() {
  const metrics = createMetrics();
  cluster.on('message', async (member, { events = [], wantsText }: Report) => {
    for (const event of events) metrics.record(event);
    if (wantsText) member.send(await metrics.read(), ignoreFailure);
  });
}

export function metricsOfPrimary(member: Worker): Metrics {
  const events: RequestEvent[] = [];
  const readers: ((text: string) => void)[] = [];
  const report = (wantsText: boolean) => member.send({ events: events.splice(0), wantsText }, ignoreFailure);
  member.on('message', (text: string) => readers.shift()?.(text));

  return {
    record(event) {
      if (events.push(event) === 1) setImmediate(report, false);
    },
    read: () =>
      new Promise((resolve) => {
        readers.push(resolve);
        report(true);
      }),
  };
}
