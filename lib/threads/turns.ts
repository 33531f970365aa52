import { setImmediate } from 'node:timers';
import { Queue } from './queue';

/** Input up to this many bytes is handled on the host's thread, in a few milliseconds. */
export const SMALL_BYTES = 192 * 1024;
const BYTES_PER_TURN = 256 * 1024;
/** What a call costs beside its input, as the bytes that would take as long. */
const CALL_BYTES = 256;

let spent = 0;
const waiting = new Queue<{ size: number; resume(): void }>();

/** Many small jobs would stall the host as one large job does, so a turn of the event loop takes only so many. */
export function takeTurn(size: number): Promise<void> | undefined {
  if (spent >= BYTES_PER_TURN) return new Promise((resume) => waiting.push({ size, resume }));
  spend(size);
  return undefined;
}

function spend(size: number) {
  if (spent === 0) setImmediate(startTurn);
  spent += size + CALL_BYTES;
}

function startTurn() {
  spent = 0;
  while (spent < BYTES_PER_TURN) {
    const next = waiting.shift();
    if (!next) return;
    spend(next.size);
    next.resume();
  }
}
