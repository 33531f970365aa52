import { patientBudget } from '../budget';
import type { ModelData } from '../engine';
import type { JobName, JobResult } from '../jobs';
import { rustFor } from '../tokenizer/general/rust';
import { prepareTokenizer, type TokenizerData } from '../tokenizer/prepare';
import type { TokenizerSource } from '../tokenizer/source';
import {
  canStartProcess,
  hasProcess,
  isLargeUnigram,
  openInProcess,
  prepareInProcess,
  restProcesses,
  runInProcess,
} from './general';
import { type Job, runJob } from './job';
import { Pool } from './pool';

/** With one, a long request would hold up every other large one. Each more can add 150 MB to the host under load. */
export const DEFAULT_WORKERS = 2;

/** Routers, guards and models that ask for the same number of workers share them. */
const pools = new Map<number, Pool>();
/** Apart from the others, and stopped at once: parsing a vocabulary leaves hundreds of megabytes of garbage. */
const loaders = new Pool('loader', 2, 0);

const poolOf = (workers: number) => pools.getOrInsertComputed(workers, () => new Pool('worker', workers));

export interface Placement {
  workers: number;
  /** Of the input, in bytes. */
  size: number;
  /** Aborts when the client leaves. Made on demand, as most jobs need none. */
  departure?(): AbortSignal;
  /** Called by a backend that asks the model's server, with why it does. */
  onAsk?(reason: string): void;
}

/** A worker keeps the models that it has seen, so it is replaced when the host has let go of one. */
const sentModels = new WeakSet<ModelData>();
const droppedModels = new FinalizationRegistry<void>(() => {
  for (const pool of pools.values()) void pool.rest();
});

/** Runs a job that is not for the host's thread. */
export async function runElsewhere<Name extends JobName>(
  job: Job<Name>,
  { workers, size, departure }: Placement,
): Promise<JobResult<Name>> {
  const { model, policy } = job;
  if (model?.tokenizer.engine === 'general') {
    if (!hasProcess(model.tokenizer)) return await runJob(job, patientBudget(policy.limits));
    return (await runInProcess(model.tokenizer, job, size, departure?.())) as JobResult<Name>;
  }
  if (model && !sentModels.has(model)) {
    sentModels.add(model);
    droppedModels.register(model);
  }
  return poolOf(workers).run<JobResult<Name>>(job, departure?.());
}

async function prepare(source: TokenizerSource, workers: number) {
  if (workers === 0) return prepareTokenizer(source);
  return (isLargeUnigram(source) && (await prepareInProcess(source))) || loaders.run<TokenizerData>(source);
}

export async function loadTokenizer(source: TokenizerSource, workers: number) {
  const data = await prepare(source, workers);
  if (data.engine !== 'general') return data;
  // A bundle, which says so with `workers: 0`, has no file to start a process from.
  if (workers === 0 && !canStartProcess()) rustFor(data.json);
  else await openInProcess(data);
  return data;
}

export async function restWorkers(workers: number) {
  await Promise.all([pools.get(workers)?.rest(), restProcesses()]);
}
