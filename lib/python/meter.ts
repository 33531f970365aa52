import { getHeapStatistics } from 'node:v8';
import { BudgetError, fail } from './errors';

export interface Allowance {
  /** One step is a node of the syntax tree, or other work that takes about as long. */
  steps: number;
  /** UTF-16 units in the result, and in any string on the way to it. */
  output: number;
  /** Hears of the steps as they are taken, some thousands at a time, and may stop the work by throwing. */
  onSteps?(steps: number): void;
}

/** Python's recursion limit ends a chain of macro calls at about this depth. */
const MAX_CALL_DEPTH = 200;
/** A list is allocated at once, between two looks at the heap. */
const MAX_LIST_LENGTH = 2 ** 22;
const STEPS_BETWEEN_CHECKS = 100_000;
const MIN_HEAP_GROWTH = 64 * 2 ** 20;
const HEAP_BYTES_PER_OUTPUT_UNIT = 6;

/** Outside `metered`, values work without bounds: the caller has bounded its input. */
const UNMETERED: Allowance = { steps: Infinity, output: Infinity };

// Metered work is synchronous and never nested, so one meter serves every operation without being passed around.
const meter = { allowance: UNMETERED, taken: 0, batch: 0, untilCheck: 0, lowestHeap: 0, depth: 0 };

export function metered<T>(allowance: Allowance, work: () => T): T {
  start(allowance);
  try {
    const result = work();
    allowance.onSteps?.(meter.batch - meter.untilCheck);
    return result;
  } finally {
    start(UNMETERED);
  }
}

function start(allowance: Allowance): void {
  meter.allowance = allowance;
  meter.taken = meter.depth = 0;
  meter.lowestHeap = Infinity;
  meter.batch = meter.untilCheck = Math.min(allowance.steps, STEPS_BETWEEN_CHECKS);
}

/** Settles a batch of steps, and begins the next. */
function check(): void {
  const { allowance } = meter;
  const steps = meter.batch - meter.untilCheck;
  meter.taken += steps;
  if (!(meter.taken <= allowance.steps)) throw new BudgetError(`The template needs more than ${allowance.steps} steps`);
  meter.batch = meter.untilCheck = Math.min(allowance.steps - meter.taken, STEPS_BETWEEN_CHECKS);
  allowance.onSteps?.(steps);
  if (allowance !== UNMETERED) checkHeap();
}

/** Counting allocations could not tell garbage from what a template keeps, nor see V8 flatten a string. */
function checkHeap(): void {
  const used = getHeapStatistics().used_heap_size;
  const allowed = Math.max(MIN_HEAP_GROWTH, meter.allowance.output * HEAP_BYTES_PER_OUTPUT_UNIT);
  meter.lowestHeap = Math.min(meter.lowestHeap, used);
  if (used - meter.lowestHeap > allowed)
    throw new BudgetError(`The template needs more than ${allowed} bytes of memory`);
}

export function charge(steps: number): void {
  meter.untilCheck -= steps;
  if (!(meter.untilCheck >= 0)) check();
}

/** Any look at a string may make V8 copy it, because concatenation only links its operands. */
export const chargeRead = (text: string): void => charge(text.length >> 4);

/** For a native pass that stops at every character in the worst case, such as a search. */
export const chargeScan = (text: string): void => charge(text.length >> 3);

export function checkLength(length: number): void {
  const { output } = meter.allowance;
  if (length > output) throw new BudgetError(`The template produces more than ${output} characters`);
}

/** Pays for a string before it is built. */
export function reserveText(length: number): void {
  checkLength(length);
  charge(length >> 5);
}

/** Pays for a list before it is built. */
export function reserveList(length: number): void {
  if (length > MAX_LIST_LENGTH) throw new BudgetError(`The template builds a list of over ${MAX_LIST_LENGTH} items`);
  charge(1 + (length >> 1));
}

export function nestedCall<T>(work: () => T): T {
  if (++meter.depth > MAX_CALL_DEPTH) fail(`The template recurses more than ${MAX_CALL_DEPTH} calls deep`);
  charge(4);
  const result = work();
  meter.depth--;
  return result;
}
