import type { Budget } from '../budget';
import { metered } from './meter';

/** Runs Python's operations outside a template: without bounds, but with their steps told to the job's budget. */
export const announced = <T>(budget: Budget, work: () => T): T =>
  metered({ steps: Infinity, output: Infinity, onSteps: budget.spend }, work);

/** Reading one value as Python does, and keeping it. */
const STEPS_PER_VALUE = 24;

/** Announces an exact parse of this JSON. Its cost is in the values, of which each but one follows a comma or a bracket. */
export function announceLoads(json: string, budget: Budget) {
  budget.spend(json.length >> 3);
  let values = 1;
  for (const mark of ',[{') for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1)) values++;
  budget.spend(STEPS_PER_VALUE * values);
}
