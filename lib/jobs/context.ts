import type { Api, JsonBody, Policy } from '../api';
import type { Budget } from '../budget';
import type { ModelEngine } from '../engine';

/** What a job gets from the thread that runs it. */
export interface JobContext {
  policy: Policy;
  budget: Budget;
}

export interface ModelContext extends JobContext {
  engine: ModelEngine;
}

export interface BodyInput {
  api: Api;
  body: JsonBody;
  /** Whether to find `toolsLeftOut`, which takes two more renders. */
  checkTools?: boolean;
}
