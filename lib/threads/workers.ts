import { availableParallelism } from 'node:os';
import type { ModelFiles } from '../files';
import type { JobName, JobResult } from '../jobs';
import { prepareTokenizer, type TokenizerData } from '../tokenizer/prepare';
import type { Job } from './job';
import { Pool } from './pool';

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
  /** Aborts when the client leaves. Made on demand, as most jobs need none. */
  departure?(): AbortSignal;
  /** Called by a backend that asks the model's server, with why it does. */
  onAsk?(reason: string): void;
}

/** Runs a job that is not for the host's thread. */
export const runElsewhere = <Name extends JobName>(job: Job<Name>, { workers, departure }: Placement) =>
  poolOf(workers).run<JobResult<Name>>(job, departure?.());

export const loadTokenizer = async (files: ModelFiles, workers: number) =>
  workers === 0 ? prepareTokenizer(files) : loaders.run<TokenizerData>(files);

export const restWorkers = async (workers: number) => pools.get(workers)?.rest();
