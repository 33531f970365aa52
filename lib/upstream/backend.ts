import { TokenizeError } from '../errors';
import type { JobName, JobResult } from '../jobs';
import type { BodyInput } from '../jobs/context';
import type { Backend } from '../models/backend';
import type { Placement } from '../threads/dispatch';
import type { Job } from '../threads/job';
import { canBeAsked } from './asker';
import { ServerDown } from './connection';
import { type Doubts, kindOf } from './kinds';

const UNCOUNTABLE = 'The request holds something that cannot be counted here.';

/** A count that is only a lower bound. */
const isPartial = (result: unknown) => (result as { gap?: unknown }).gap !== undefined;

/** Answers here what has been proven, and asks the server for the rest. */
export class ProvenBackend implements Backend {
  constructor(
    /** It refuses the chats and pictures that are not proven, as only a job can tell what a body holds. */
    private readonly local: Backend | undefined,
    private readonly server: Backend,
    private readonly doubts: Doubts,
    /** The messages of those refusals, which unlike others hold no text of a client's. */
    private readonly reasons: string[],
  ) {}

  async run<Name extends JobName>(job: Omit<Job<Name>, 'model'>, placement: Placement): Promise<JobResult<Name>> {
    const { local, doubts } = this;
    const doubt = doubts[kindOf(job.name, (job.input as Partial<BodyInput>).api)];
    if (doubt || !local) return this.ask(job, placement, doubt);

    let result: JobResult<Name>;
    try {
      result = await local.run(job, placement);
    } catch (error) {
      if (!(error instanceof TokenizeError && error.uncountable && canBeAsked(job.name))) throw error;
      return this.ask(job, placement, this.reasons.includes(error.message) ? error.message : undefined);
    }
    if (!isPartial(result)) return result;
    return this.ask(job, placement).catch((error) => {
      // A lower bound is better than nothing, unless other requests are all that kept the server from saying more.
      const isBusy = error instanceof ServerDown && !error.uncountable;
      if (error instanceof TokenizeError && error.code !== 'context_length_exceeded' && !isBusy) return result;
      throw error;
    });
  }

  private ask<Name extends JobName>(job: Omit<Job<Name>, 'model'>, placement: Placement, doubt?: string) {
    const { pictures } = this.doubts;
    placement.onAsk?.(doubt ?? (pictures ? `${UNCOUNTABLE} As for pictures: ${pictures}` : UNCOUNTABLE));
    return this.server.run(job, placement);
  }
}
