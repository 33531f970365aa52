import type { GeneralData } from '../../tokenizer/general/prepare';
import type { TokenizerSource } from '../../tokenizer/source';
import type { Job } from '../job';
import type { Outcome } from '../outcome';

/** Without a job, it asks only whether the tokenizer can be used. */
export interface Task {
  /** Its `json` comes as the file, the first time that the process sees its digest. */
  tokenizer: Omit<GeneralData, 'json'>;
  /** Its model lacks the tokenizer. */
  job?: Job;
}

/** A `source` is to be prepared, as a loading thread would. Its `tokenizer.json` comes as the file. */
export type Request = Task | { source: TokenizerSource };

/** A request's file comes on standard input. In a message, it would be copied twice in the host. */
export type ToChild = (Request & { id: number; fileBytes?: number }) | { abandon: number };

/** Why the process ended. */
export type Ending = 'start' | 'crash' | 'time' | 'memory';

export type FromChild =
  | { id: number; outcome: Outcome<unknown>; isBloated: boolean }
  /** The cause, should the process end now. A process that aborts has no last word. */
  | { ending: Ending };
