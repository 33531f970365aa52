import type { ModelData } from '../engine';
import type { JobName, JobResult } from '../jobs';
import { dispatch, type Placement } from '../threads/dispatch';
import type { Job } from '../threads/job';

/** What answers a model's jobs. */
export interface Backend {
  run<Name extends JobName>(job: Omit<Job<Name>, 'model'>, placement: Placement): Promise<JobResult<Name>>;
}

/** Answers in this process, from the model's files. */
export class LocalBackend implements Backend {
  constructor(readonly data: ModelData) {}

  run<Name extends JobName>({ name, input, policy }: Omit<Job<Name>, 'model'>, placement: Placement) {
    return dispatch({ name, input, policy, model: this.data }, placement);
  }
}
