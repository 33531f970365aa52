import { DEFAULT_LIMITS, type Limits } from '../../limits';
import { STEPS_PER_BYTE } from '../../tokenizer/general/general-tokenizer';
import { rustModelBytes } from '../../tokenizer/general/rust';
import type { Ending } from './messages';

const MEBIBYTE = 1024 * 1024;
const TICK_MS = 20;
const MS_PER_STEP = 50e-6;
/** An abandoned call may go on this long, since ending the process makes other clients wait for a new one. */
const ABANDONED_MS = 1000;
/** V8 does not see the memory behind the library's results, and would let them pile up. */
const STEPS_PER_COLLECTION = 0.5 * MEBIBYTE * STEPS_PER_BYTE;
/** Left for the work even beside models that fill the limit by themselves. */
const LEAST_WORKING_BYTES = 256 * MEBIBYTE;
/** The allocator keeps what it once had, so a process that ends its work with more than this should be replaced. */
const BLOATED_BYTES = 192 * MEBIBYTE;

interface Watched {
  limits: Limits;
  msLeft: number;
  isAbandoned: boolean;
}

/** Watches the library's calls, which run on other threads, and which only the end of the process can stop. */
export class Watchdog {
  private readonly jobs = new Map<number, Watched>();
  private readonly bytesAtStart = process.memoryUsage.rss();
  private steps = 0;

  constructor(private readonly end: (ending: Ending) => void) {
    // Counting ticks leaves out the time that another job's script holds this thread.
    setInterval(() => this.tick(), TICK_MS).unref();
  }

  /** Gives the job's `Budget.spend`, which comes before each call and so sets the time for it. */
  watch(id: number, limits = DEFAULT_LIMITS) {
    const job = { limits, msLeft: limits.generalEngineMs, isAbandoned: false };
    this.jobs.set(id, job);
    return (steps: number) => {
      if (job.isAbandoned) throw new Error('The client has left.');
      job.msLeft = limits.generalEngineMs + steps * MS_PER_STEP;
      this.steps += steps;
      if (this.steps < STEPS_PER_COLLECTION) return;
      this.steps = 0;
      globalThis.gc?.();
    };
  }

  abandon(id: number) {
    const job = this.jobs.get(id);
    if (job) Object.assign(job, { isAbandoned: true, msLeft: Math.min(job.msLeft, ABANDONED_MS) });
  }

  /** Says whether the process is left idle and bloated. */
  unwatch(id: number) {
    this.jobs.delete(id);
    return this.jobs.size === 0 && this.workingBytes(process.memoryUsage.rss()) > BLOATED_BYTES;
  }

  private workingBytes(resident: number) {
    return resident - this.bytesAtStart - rustModelBytes();
  }

  private tick() {
    if (this.jobs.size === 0) return;
    const resident = process.memoryUsage.rss();
    const jobs = [...this.jobs.values()];
    for (const job of jobs) job.msLeft -= TICK_MS;
    const isOver = jobs.every(({ limits }) => resident > limits.generalEngineMemory);
    if (isOver && this.workingBytes(resident) > LEAST_WORKING_BYTES) this.end('memory');
    else if (jobs.some(({ msLeft }) => msLeft < 0)) this.end('time');
  }
}
