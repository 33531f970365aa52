import { move, transferableSymbol, valueSymbol } from 'piscina';
import { patientBudget } from '../budget';
import { type Job, runJob } from './job';
import { firstClone } from './known-models';
import { capture } from './outcome';

/** Smaller results are copied: they may share Node's buffer pool, which cannot be moved. */
const MOVED_BYTES = 1 << 20;

export default async function work(job: Job): Promise<unknown> {
  job.model &&= firstClone(job.model);
  const outcome = await capture(() => runJob(job, patientBudget(job.policy.limits)));
  const bulk =
    'result' in outcome && typeof outcome.result === 'object' && 'bulk' in outcome.result && outcome.result.bulk;
  if (!bulk || Array.isArray(bulk) || bulk.byteLength < MOVED_BYTES) return outcome;
  return move({ [transferableSymbol]: bulk.buffer, [valueSymbol]: outcome } as never);
}
