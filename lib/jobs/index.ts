import * as body from './body';
import * as count from './count';
import * as inspect from './inspect';
import * as methods from './methods';
import * as render from './render';
import * as tokenize from './tokenize';
import * as upstream from './upstream';

/**
 * A job reads its input with `api/`, asks `engine/`, and writes the result. It may run on any thread, and may be stopped
 * and run again, so input and result survive a structured clone, and a job has no other effect. A result's `bulk`, if
 * it is a long array of bytes or ids, is moved between threads, not copied.
 */
export const JOBS = { ...body, ...count, ...inspect, ...methods, ...render, ...tokenize, ...upstream };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
