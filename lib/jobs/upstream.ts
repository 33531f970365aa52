import { Pending, Replay, type Transcript } from '../upstream/ask/replay';
import { RESULTS } from '../upstream/ask/results';
import { SERVER_KINDS } from '../upstream/servers';
import type { ServerName } from '../upstream/servers/server';
import type { JobContext } from './context';

export interface AskInput {
  /** The job that the server stands in for. */
  job: { name: keyof typeof RESULTS; input: unknown };
  server: ServerName;
  model: string;
  maxModelLen: number | null;
  transcript: Transcript;
}

/** Gives the next calls to make, or the job's result once the transcript has all that it needs. */
export function ask({ job, server, model, maxModelLen, transcript }: AskInput, { policy, budget }: JobContext) {
  const talk = { wire: new Replay(transcript, budget), model, wantsPieces: false };
  const asking = { kind: SERVER_KINDS[server], talk, maxModelLen, policy, budget };
  try {
    return { result: RESULTS[job.name](job.input as never, asking) };
  } catch (error) {
    if (error instanceof Pending) return { calls: error.calls };
    throw error;
  }
}
