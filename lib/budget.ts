import type { History } from './history/history';
import type { Limits } from './limits';

/** What one job may use. */
export interface Budget {
  readonly limits: Limits;
  /** What is kept of the same client's earlier requests, if anything is. */
  readonly history?: History;
  /**
   * Announces work before it is done, in steps. A step takes some 50 ns at worst, as tokenizing one byte or running one
   * node of a template does. It throws to stop the job, so callers let errors pass and keep no half-made state.
   */
  spend(steps: number): void;
  /**
   * Marks a place where the job can wait, and gives a promise if it has to. Await only that: awaiting nothing would let
   * other jobs in between this call and the work.
   */
  pause(): Promise<void> | undefined;
}

/** The cost of work whose time cannot be told beforehand. */
export const UNBOUNDED = Infinity;

/** A budget for a thread that has time for anything within the limits. */
export const patientBudget = (limits: Limits): Budget => ({ limits, spend() {}, pause: () => undefined });
