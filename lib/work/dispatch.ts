import { availableParallelism } from 'node:os';
import { prepareTokenizer, type TokenizerData } from '../tokenizer';
import { type JobInput, type JobName, type JobResult, runJob } from './jobs';
import { Pool } from './pool';
import { NeedsWorker } from './runtime';
import { INLINE_BYTES, takeTurn } from './turns';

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

/** Runs a job on this thread if it is light, and else on a worker. */
export async function dispatch<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  { workers, size, isAbandoned }: Placement,
): Promise<JobResult<Name>> {
  // Merely opening the general engine would stall the host.
  const isLight = size <= INLINE_BYTES && !('model' in input && !input.model.tokenizer.bpe);
  if (isLight || workers === 0) {
    await takeTurn(size);
    try {
      return await runJob(name, input, workers > 0);
    } catch (error) {
      if (!(error instanceof NeedsWorker)) throw error;
    }
  }
  return poolOf(workers).run({ name, input }, isAbandoned);
}

export const loadTokenizer = async (file: Uint8Array, workers: number) =>
  workers === 0 ? prepareTokenizer(file) : loaders.run<TokenizerData>(file);

export const restWorkers = async (workers: number) => pools.get(workers)?.rest();
