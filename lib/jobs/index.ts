import { checkJson, modelName } from './body';
import { count } from './count';
import { chat, decode, encode } from './methods';
import { detokenize, tokenize } from './tokenize';

/**
 * A job reads its input with `api/`, asks `engine/`, and writes the result. It may run on any thread, and may be stopped
 * and run again, so input and result survive a structured clone, and a job has no other effect. A result's `bulk` is
 * moved between threads, not copied.
 */
export const JOBS = { modelName, checkJson, tokenize, detokenize, count, chat, encode, decode };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
