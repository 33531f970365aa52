import type { JobName, JobResult } from '../jobs';
import { hostBudget, TooHeavyForHost } from './host-budget';
import { type Job, runJob } from './job';
import { waitForTurn } from './turns';
import { type Placement, runElsewhere } from './workers';

export type { Placement };

/** Past this, even a job that announces its work too late would stall the host. */
const HOST_BYTES = 4 * 1024 * 1024;

/** Runs a job on this thread while it is light. One that looks or turns out heavy starts over elsewhere. */
export async function dispatch<Name extends JobName>(job: Job<Name>, placement: Placement): Promise<JobResult<Name>> {
  const { workers, size } = placement;
  // The general engine can abort the process that it runs in.
  if ((workers === 0 || size <= HOST_BYTES) && job.model?.tokenizer.engine !== 'general') {
    const wait = waitForTurn();
    if (wait) await wait;
    try {
      return await runJob(job, hostBudget(job.policy, workers > 0));
    } catch (error) {
      if (!(error instanceof TooHeavyForHost)) throw error;
    }
  }
  return runElsewhere(job, placement);
}
