import type { Limits } from './limits';

/** What one job may use. */
export interface Budget {
  readonly limits: Limits;
  /**
   * Announces work before it is done, in steps. A step takes 50 ns at worst, as tokenizing one character or running one
   * node of a template does. It throws to stop the job, so callers let errors pass and keep no half-made state.
   */
  spend(steps: number): void;
}

/** The cost of work whose time cannot be told beforehand. */
export const UNBOUNDED = Infinity;

/** A budget for a thread that has time for anything within the limits. */
export const patientBudget = (limits: Limits): Budget => ({ limits, spend() {} });
