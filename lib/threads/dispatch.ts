import { availableParallelism } from 'node:os';
import { type Budget, patientBudget } from '../budget';
import type { ModelFiles } from '../files';
import type { JobName, JobResult } from '../jobs';
import type { Limits } from '../limits';
import { prepareTokenizer, type TokenizerData } from '../tokenizer/prepare';
import { type Job, runJob } from './job';
import { Pool } from './pool';
import { SMALL_BYTES, takeTurn } from './turns';

/** Two at least, so that one long request does not hold up every other large one. */
export const DEFAULT_WORKERS = Math.min(4, Math.max(2, availableParallelism() - 1));
const IDLE_MILLISECONDS = 60_000;

/** Routers, guards and models that ask for the same number of workers share them. */
const pools = new Map<number, Pool>();
/** Apart from the others, and stopped at once: parsing a vocabulary leaves hundreds of megabytes of garbage. */
const loaders = new Pool('loader', 2, 0);

function poolOf(workers: number) {
  const pool = pools.get(workers) ?? new Pool('worker', workers, IDLE_MILLISECONDS);
  pools.set(workers, pool);
  return pool;
}

export interface Placement {
  workers: number;
  /** Of the input, in bytes. */
  size: number;
  isAbandoned?(): boolean;
}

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
export async function dispatch<Name extends JobName>(
  job: Job<Name>,
  { workers, size, isAbandoned }: Placement,
): Promise<JobResult<Name>> {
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
  return poolOf(workers).run(job, isAbandoned);
}

export const loadTokenizer = async (files: ModelFiles, workers: number) =>
  workers === 0 ? prepareTokenizer(files) : loaders.run<TokenizerData>(files);

export const restWorkers = async (workers: number) => pools.get(workers)?.rest();
