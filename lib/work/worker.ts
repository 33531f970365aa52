import { LRUCache } from 'lru-cache';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { type JobInput, type JobName, runJob } from './jobs';
import { capture } from './outcome';
import type { ModelData } from './runtime';

/** Each job brings a new clone of its model. Keeping the first keeps that model's caches. */
const models = new LRUCache<string, ModelData>({ max: 16 });

/** Smaller results are copied: they may share Node's buffer pool, which cannot be moved. */
const MOVED_BYTES = 1 << 20;

export default async function work({ name, input }: { name: JobName; input: JobInput<JobName> }): Promise<unknown> {
  if ('model' in input) {
    input.model = models.get(input.model.id) ?? input.model;
    models.set(input.model.id, input.model);
  }
  const outcome = await capture(() => runJob(name, input, false));
  const bulk =
    'result' in outcome && typeof outcome.result === 'object' && 'bulk' in outcome.result && outcome.result.bulk;
  if (!bulk || bulk.byteLength < MOVED_BYTES) return outcome;
  return move({ [transferableSymbol]: bulk.buffer, [valueSymbol]: outcome } as never);
}
