import type { Policy } from '../api';
import type { Budget } from '../budget';
import { type ModelData, ModelEngine } from '../engine';
import { JOBS, type JobInput, type JobName, type JobResult } from '../jobs';
import type { ModelContext } from '../jobs/context';

export interface Job<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  policy: Policy;
  /** Absent for the jobs that need none. */
  model?: ModelData;
}

const engines = new WeakMap<ModelData, ModelEngine>();

const engineOf = (model: ModelData) => engines.getOrInsertComputed(model, () => new ModelEngine(model));

/** Runs a job on the calling thread. */
export function runJob<Name extends JobName>({ name, input, policy, model }: Job<Name>, budget: Budget) {
  const run = JOBS[name] as (
    input: JobInput<Name>,
    context: ModelContext,
  ) => JobResult<Name> | Promise<JobResult<Name>>;
  return run(input, { policy, budget, engine: (model && engineOf(model)) as ModelEngine });
}
