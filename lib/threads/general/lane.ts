import type { GeneralData } from '../../tokenizer/general/prepare';
import { Gate } from '../gate';
import type { Job } from '../job';
import { Abandoned } from '../pool';
import { EngineProcess } from './engine-process';

/** The threads of the child's libuv pool, which the library runs on. */
const PLACES = 4;

/** A process, and its successors. */
export class Lane {
  process?: EngineProcess;
  private readonly gate = new Gate(PLACES);

  /** When a process ends under several tasks, each runs again by itself, so that only the one at fault fails. */
  async run(tokenizer: GeneralData, job?: Job, departure?: AbortSignal) {
    const attempt = async () => {
      if (departure?.aborted) throw new Abandoned();
      if (!this.process || this.process.isRetired) this.process = new EngineProcess();
      const answer = await this.process.run(tokenizer, job, departure);
      if (departure?.aborted) throw new Abandoned();
      return answer;
    };
    const answer = await this.gate.pass(attempt);
    return 'wasAlone' in answer && !answer.wasAlone ? this.gate.pass(attempt, PLACES) : answer;
  }
}
