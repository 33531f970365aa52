import type { Piscina } from 'piscina';
import { TokenizeError } from '../errors';
import { entryFile } from './entry-file';
import { Gate } from './gate';
import { type Outcome, release } from './outcome';

/** The client left before its work was done. */
export class Abandoned extends Error {}

export const IDLE_MILLISECONDS = 60_000;

interface Thread {
  piscina: Piscina;
  idleTimer?: NodeJS.Timeout;
  stopped?: Promise<void>;
}

/**
 * Threads that start on demand and never keep the process alive.
 *
 * Each is a piscina pool of one. In a larger one, a thread that dies while it starts strands its task, and the only
 * way to drop waiting work is an abort, which kills the thread if the work has begun.
 */
export class Pool {
  private readonly gate: Gate;
  private readonly idle = new Set<Thread>();
  private readonly busy = new Set<Thread>();

  constructor(
    private readonly entry: Parameters<typeof entryFile>[0],
    size: number,
    private readonly idleTimeout = IDLE_MILLISECONDS,
  ) {
    this.gate = new Gate(size);
  }

  run<T>(task: unknown, departure?: AbortSignal): Promise<T> {
    return this.gate.pass(async () => {
      if (departure?.aborted) throw new Abandoned();
      return release(await this.runOnThread<T>(task));
    });
  }

  /** Stops the idle threads now, and the others when their task is done. The next task starts one again. */
  async rest() {
    this.busy.clear();
    await Promise.all([...this.idle].map((thread) => this.stop(thread)));
  }

  private async runOnThread<T>(task: unknown): Promise<Outcome<T>> {
    // The thread used last has the warmest caches, and the others get to time out.
    const thread = [...this.idle].pop() ?? this.start();
    this.idle.delete(thread);
    this.busy.add(thread);
    clearTimeout(thread.idleTimer);
    try {
      const outcome = await thread.piscina.run(task);
      if (this.busy.delete(thread)) {
        thread.idleTimer = setTimeout(() => this.stop(thread), this.idleTimeout).unref();
        this.idle.add(thread);
      } else void this.stop(thread);
      return outcome;
    } catch (cause) {
      void this.stop(thread);
      const advice = 'Try again. If a bundler has dropped the worker files, set the option workers: 0.';
      throw new TokenizeError('server_error', `A worker thread stopped before it finished. ${advice}`, null, { cause });
    }
  }

  private start(): Thread {
    const library: typeof import('piscina') = require('piscina');
    const piscina = new library.Piscina({
      filename: entryFile(this.entry),
      minThreads: 1,
      maxThreads: 1,
      // A thread that blocks between tasks never collects its garbage.
      atomics: 'disabled',
      // The host's flags, such as --input-type or --import, are not for these threads.
      execArgv: [],
      recordTiming: false,
      // On a machine with few cores, the host's thread comes first.
      niceIncrement: this.entry === 'worker' ? 5 : 0,
    });
    const thread = { piscina };
    const stop = () => void this.stop(thread);
    piscina.on('error', stop).once('workerDestroy', () => queueMicrotask(stop));
    return thread;
  }

  private async stop(thread: Thread) {
    this.busy.delete(thread);
    this.idle.delete(thread);
    clearTimeout(thread.idleTimer);
    // A second destroy would make piscina take the exit for a crash, and start a new thread.
    thread.stopped ??= thread.piscina.destroy();
    await thread.stopped;
  }
}
