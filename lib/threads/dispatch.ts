import { type Budget, patientBudget } from '../budget';
import type { JobName, JobResult } from '../jobs';
import type { Limits } from '../limits';
import { type Job, runJob } from './job';
import { SMALL_BYTES, takeTurn } from './turns';
import { type Placement, runElsewhere } from './workers';

export type { Placement };

/** What one job may take of the host's thread: 30 ms at worst, and a tenth of that for ordinary text. */
const HOST_STEPS = 600_000;

class TooHeavyForHost extends Error {}

function hostBudget(limits: Limits): Budget {
  let left = HOST_STEPS;
  return {
    limits,
    spend(steps) {
      left -= steps;
      if (left < 0) throw new TooHeavyForHost();
    },
  };
}

/** Runs a job on this thread while it is light. One that looks or turns out heavy starts over on a worker. */
export async function dispatch<Name extends JobName>(job: Job<Name>, placement: Placement): Promise<JobResult<Name>> {
  const { workers, size } = placement;
  const { limits } = job.policy;
  // Merely opening the general engine would stall the host.
  const looksLight = size <= SMALL_BYTES && job.model?.tokenizer.engine !== 'general';
  if (looksLight || workers === 0) {
    await takeTurn(size);
    try {
      return await runJob(job, workers === 0 ? patientBudget(limits) : hostBudget(limits));
    } catch (error) {
      if (!(error instanceof TooHeavyForHost)) throw error;
    }
  }
  return runElsewhere(job, placement);
}
