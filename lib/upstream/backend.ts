import { TokenizeError } from '../errors';
import type { JobName, JobResult } from '../jobs';
import type { BodyInput } from '../jobs/context';
import type { Backend } from '../models/backend';
import { dispatch, type Placement } from '../threads/dispatch';
import type { Job } from '../threads/job';
import { canBeAsked } from './asker';
import { type Doubts, kindOf } from './kinds';

const UNCOUNTABLE = 'The request holds something that cannot be counted here.';

const isUncountable = (error: unknown) => error instanceof TokenizeError && error.uncountable;

/** A count that is only a lower bound. */
const isPartial = (result: unknown) => (result as { gap?: unknown }).gap !== undefined;

/** Answers here what has been proven, and asks the server for the rest. */
export class ProvenBackend implements Backend {
  constructor(
    /** It refuses pictures unless they are proven, since only a job can tell whether a body holds one. */
    private readonly local: Backend | undefined,
    private readonly server: Backend,
    private readonly doubts: Doubts,
  ) {}

  async run<Name extends JobName>(job: Omit<Job<Name>, 'model'>, placement: Placement): Promise<JobResult<Name>> {
    const { local, doubts } = this;
    const { api, body } = job.input as Partial<BodyInput>;
    let kind = kindOf(job.name, api);
    if (!kind && body && doubts.chats && !doubts.prompts)
      kind = (await dispatch({ name: 'holdsChat', input: body, policy: job.policy }, placement)) ? 'chats' : 'prompts';
    const doubt = doubts[kind ?? 'prompts'];
    if (doubt || !local) return this.ask(job, placement, doubt);

    let result: JobResult<Name>;
    try {
      result = await local.run(job, placement);
    } catch (error) {
      if (isUncountable(error) && canBeAsked(job.name)) return this.ask(job, placement);
      throw error;
    }
    if (!isPartial(result)) return result;
    return this.ask(job, placement).catch((error) => {
      // A lower bound is better than nothing.
      if (error instanceof TokenizeError && error.code !== 'context_length_exceeded') return result;
      throw error;
    });
  }

  private ask<Name extends JobName>(job: Omit<Job<Name>, 'model'>, placement: Placement, doubt?: string) {
    const { pictures } = this.doubts;
    placement.onAsk?.(doubt ?? (pictures ? `${UNCOUNTABLE} As for pictures: ${pictures}` : UNCOUNTABLE));
    return this.server.run(job, placement);
  }
}
