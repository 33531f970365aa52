import type { Budget } from '../budget';
import { metered } from './meter';

/** Runs Python's operations outside a template: without bounds, but with their steps told to the job's budget. */
export const announced = <T>(budget: Budget, work: () => T): T =>
  metered({ steps: Infinity, output: Infinity, onSteps: budget.spend }, work);
