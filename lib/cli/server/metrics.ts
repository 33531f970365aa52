import { Counter, exponentialBuckets, Histogram, Registry } from 'prom-client';
import type { RequestEvent } from '../../http/exchange';

export interface Metrics {
  record(event: RequestEvent): void;
  /** In Prometheus's text format. */
  read(): Promise<string>;
}

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const requests = new Counter({
    name: 'tokenize_router_requests_total',
    help: 'Requests, by outcome: ok, client_gone or an error code.',
    labelNames: ['route', 'model', 'outcome'],
    registers,
  });
  const tokenCount = new Counter({
    name: 'tokenize_router_tokens_total',
    help: 'Tokens that were counted, encoded or decoded.',
    labelNames: ['route', 'model'],
    registers,
  });
  const duration = new Histogram({
    name: 'tokenize_router_request_duration_seconds',
    help: "Time from a request's headers to its reply.",
    labelNames: ['route', 'model'],
    buckets: exponentialBuckets(0.00025, 4, 9),
    registers,
  });

  return {
    // An event has a model only if it is served, so clients cannot add series.
    record({ route, model = '', outcome, tokens, durationMs }) {
      requests.inc({ route, model, outcome });
      if (tokens) tokenCount.inc({ route, model }, tokens);
      duration.observe({ route, model }, durationMs / 1000);
    },
    read: () => registry.metrics(),
  };
}
