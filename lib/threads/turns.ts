// Many light jobs would stall the host as one heavy job does, so a turn of its event loop takes only so much work.
import { setImmediate } from 'node:timers';
import { Queue } from './queue';

/** A body up to this size is light work, whatever it holds. */
export const SMALL_BYTES = 192 * 1024;
const STEPS_PER_TURN = 250_000;

let spent = 0;
/** Whether a fresh turn is on its way. */
let isScheduled = false;
const waiting = new Queue<() => void>();

export function spendOfTurn(steps: number) {
  spent += steps;
  // A little work is carried over into the next turn, which spares most small requests a round of the event loop.
  if (isScheduled || spent < STEPS_PER_TURN / 4) return;
  isScheduled = true;
  setImmediate(startTurn);
}

/** A promise of a later turn, if this one is used up. */
export const waitForTurn = (goesFirst = false) =>
  spent < STEPS_PER_TURN ? undefined : new Promise<void>((resume) => waiting[goesFirst ? 'unshift' : 'push'](resume));

async function startTurn() {
  spent = 0;
  isScheduled = false;
  while (spent < STEPS_PER_TURN) {
    const resume = waiting.shift();
    if (!resume) return;
    resume();
    // Lets that job work, so that its real cost decides whether the next one still fits.
    await undefined;
  }
}
