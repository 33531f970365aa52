import { TokenizeError } from '../errors';
import type { JobName, JobResult } from '../jobs';
import type { AskInput } from '../jobs/upstream';
import type { Backend } from '../models/backend';
import { dispatch, type Placement } from '../threads/dispatch';
import type { Job } from '../threads/job';
import { RESULTS } from './ask/results';
import type { Connection } from './connection';
import { lacksRoute, type Reply, sizeOf } from './reply';

export const canBeAsked = (name: JobName) => Object.hasOwn(RESULTS, name);

/** A model on its server. */
export interface Target extends Pick<AskInput, 'server' | 'model' | 'maxModelLen'> {
  /** The routes that the server has turned out to lack, which are not tried again. */
  missing: Set<string>;
}

/** Answers by asking the model's server. */
export class Asker implements Backend {
  constructor(
    private readonly target: Target,
    private readonly connection: Connection,
    private readonly via: readonly string[],
  ) {}

  async run<Name extends JobName>({ name, input, policy }: Omit<Job<Name>, 'model'>, placement: Placement) {
    if (!canBeAsked(name)) {
      const message = `"${name}" needs this model's files, proven equal to its server. See the resolver's status().`;
      throw new TokenizeError('unsupported_content', message);
    }
    const { missing, ...target } = this.target;
    const rounds: Reply[][] = [];
    const asked = { ...target, job: { name, input }, transcript: { rounds, missing: [...missing] } } as AskInput;
    const caller = { via: this.via, departure: placement.departure?.() };
    for (;;) {
      const size = placement.size + sizeOf(rounds.flat());
      const { result, calls } = await dispatch({ name: 'ask', input: asked, policy }, { ...placement, size });
      if (!calls) return result as JobResult<Name>;
      const replies = await this.connection.send(calls, caller);
      // Only these are optional. On any other, a 404 may be a passing fault of a proxy.
      if (calls[0]?.path.endsWith('/render') && lacksRoute(replies[0])) missing.add(calls[0].path);
      rounds.push(replies);
    }
  }
}
