import { LRUCache } from 'lru-cache';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { patientBudget } from '../budget';
import type { ModelData } from '../engine';
import { type Job, runJob } from './job';
import { capture } from './outcome';

/** Each job brings a new clone of its model. Keeping the first keeps that model's caches. */
const models = new LRUCache<string, ModelData>({ max: 16 });

/** Smaller results are copied: they may share Node's buffer pool, which cannot be moved. */
const MOVED_BYTES = 1 << 20;

export default async function work(job: Job): Promise<unknown> {
  if (job.model) {
    job.model = models.get(job.model.id) ?? job.model;
    models.set(job.model.id, job.model);
  }
  const outcome = await capture(() => runJob(job, patientBudget(job.policy.limits)));
  const bulk =
    'result' in outcome && typeof outcome.result === 'object' && 'bulk' in outcome.result && outcome.result.bulk;
  if (!bulk || bulk.byteLength < MOVED_BYTES) return outcome;
  return move({ [transferableSymbol]: bulk.buffer, [valueSymbol]: outcome } as never);
}
