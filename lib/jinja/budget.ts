import { getHeapStatistics } from 'node:v8';
import { BudgetError, fail } from './errors';

export interface Budget {
  /** One step is a node of the syntax tree, or other work that takes about as long. */
  steps: number;
  /** UTF-16 units in the result, and in any string on the way to it. */
  output: number;
}

/** Python's recursion limit ends a chain of macro calls at about this depth. */
const MAX_CALL_DEPTH = 200;
/** A list is allocated at once, between two looks at the heap. */
const MAX_LIST_LENGTH = 2 ** 22;
const STEPS_BETWEEN_HEAP_CHECKS = 250_000;
const MIN_HEAP_GROWTH = 64 * 2 ** 20;
const HEAP_BYTES_PER_OUTPUT_UNIT = 6;

// Rendering is synchronous and never re-entered, so one meter serves every operation without being passed around.
const meter = { steps: 0, output: 0, untilCheck: 0, afterCheck: 0, lowestHeap: 0, depth: 0 };

export function withBudget<T>({ steps, output }: Budget, work: () => T): T {
  Object.assign(meter, { steps, output, untilCheck: 0, afterCheck: steps, lowestHeap: Infinity, depth: 0 });
  refill();
  return work();
}

function refill(): void {
  const left = meter.afterCheck + meter.untilCheck;
  if (!(left >= 0)) throw new BudgetError(`The template needs more than ${meter.steps} steps`);
  meter.untilCheck = Math.min(left, STEPS_BETWEEN_HEAP_CHECKS);
  meter.afterCheck = left - meter.untilCheck;
}

/** Counting allocations could not tell garbage from what a template keeps, nor see V8 flatten a string. */
function checkHeap(): void {
  const used = getHeapStatistics().used_heap_size;
  const allowed = Math.max(MIN_HEAP_GROWTH, meter.output * HEAP_BYTES_PER_OUTPUT_UNIT);
  meter.lowestHeap = Math.min(meter.lowestHeap, used);
  if (used - meter.lowestHeap > allowed)
    throw new BudgetError(`The template needs more than ${allowed} bytes of memory`);
}

export function charge(steps: number): void {
  meter.untilCheck -= steps;
  if (meter.untilCheck >= 0) return;
  refill();
  checkHeap();
}

/** Any look at a string may make V8 copy it, because concatenation only links its operands. */
export const chargeRead = (text: string): void => charge(text.length >> 4);

/** For a native pass that stops at every character in the worst case, such as a search. */
export const chargeScan = (text: string): void => charge(text.length >> 3);

export function checkLength(length: number): void {
  if (length > meter.output) throw new BudgetError(`The template produces more than ${meter.output} characters`);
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
