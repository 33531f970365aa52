import type { Policy } from '../api';
import type { Budget } from '../budget';
import { History } from '../history/history';
import { Store } from '../history/store';
import { spendOfTurn, waitForTurn } from './turns';

/** What a job may take of the host's thread between two pauses: 30 ms at worst, and a tenth of that for ordinary text. */
const STEPS_AT_ONCE = 400_000;
/** And in all. A long conversation is worth this once, since only this thread keeps history. */
const STEPS_IN_ALL = 8_000_000;
/**
 * Until it has taken this much, a job that has begun goes on before others begin. With several half done, V8's collector
 * had to copy all that they held.
 */
const STEPS_IN_A_ROW = 1_000_000;
/** What a job costs beside the work that it announces. */
const JOB_STEPS = 200;

export class TooHeavyForHost extends Error {}

/** Routers and guards with the same limit share a store, as one request often passes both. */
const stores = new Map<number, Store>();

const storeOf = (bytes: number) => stores.getOrInsertComputed(bytes, () => new Store(bytes));

/** Stops a job that grows heavy, unless it has nowhere else to go. */
export function hostBudget({ limits, reuseScope }: Policy, canMove: boolean): Budget {
  let atOnce = 0;
  let inAll = 0;
  spendOfTurn(JOB_STEPS);
  return {
    limits,
    history: reuseScope === undefined ? undefined : new History(storeOf(limits.reuseBytes), reuseScope),
    spend(steps) {
      atOnce += steps;
      inAll += steps;
      if (canMove && (atOnce > STEPS_AT_ONCE || inAll > STEPS_IN_ALL)) throw new TooHeavyForHost();
      spendOfTurn(steps);
    },
    pause() {
      atOnce = 0;
      return waitForTurn(inAll < STEPS_IN_A_ROW);
    },
  };
}
