import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import type { GeneralData } from '../../tokenizer/general/prepare';
import { entryFile } from '../entry-file';
import type { Job } from '../job';
import type { Outcome } from '../outcome';
import { IDLE_MILLISECONDS } from '../pool';
import type { Ending, FromChild, Request, ToChild } from './messages';

/** Past this many bytes of tokenizer files, only a new process gets rid of those that are no longer used. */
const MOST_FILE_BYTES = 32 * 1024 * 1024;

/** The process ended under a task. If the task was not alone in it, another may be the cause. */
export interface Loss {
  ending: Ending;
  wasAlone: boolean;
  cause: Error;
}

/** One life of a child process. It keeps the host alive only while it has a task. */
export class EngineProcess {
  /** It takes no more tasks, and ends with the last that it has. */
  isRetired = false;
  readonly ended: Promise<void>;
  private readonly child: ChildProcess;
  private readonly opened = new Set<string>();
  private readonly tasks = new Map<number, (answer: Outcome<unknown> | Loss) => void>();
  private readonly idleTimer: NodeJS.Timeout;
  private ending: Ending = 'start';
  /** Whether tasks have overlapped since it was last idle. One that is over may have left its memory behind. */
  private wasShared = false;
  private fileBytes = 0;
  private lastId = 0;

  constructor() {
    this.child = fork(entryFile('general/child'), {
      execArgv: ['--expose-gc'],
      // Otherwise glibc keeps the peak of each of the library's threads apart.
      env: { ...process.env, MALLOC_ARENA_MAX: '1' },
      serialization: 'advanced',
      // A panic's message can quote the prompt.
      stdio: ['pipe', 'ignore', 'ignore', 'ipc'],
    });
    (this.child.stdin as Socket | null)?.on('error', () => {}).unref();
    this.keepHostAlive(false);
    this.idleTimer = setTimeout(() => this.retireIfIdle(), IDLE_MILLISECONDS).unref();
    this.child.on('message', (message: FromChild) => this.receive(message));
    this.ended = new Promise<Error>((resolve) => {
      this.child.on('error', resolve).on('close', (code, signal) => {
        resolve(new Error(`The general engine's process ended with ${signal ?? `code ${code}`}.`));
      });
    }).then((cause) => this.loseTasks(cause));
  }

  run(tokenizer: GeneralData, job?: Job, departure?: AbortSignal) {
    const { json, ...rest } = tokenizer;
    const isNew = !this.opened.has(rest.digest);
    const model = job?.model && { ...job.model, tokenizer: undefined as never };
    const answer = this.ask({ tokenizer: rest, job: job && { ...job, model } }, isNew ? json : undefined, departure);
    this.opened.add(rest.digest);
    if (isNew && this.opened.size > 1) this.fileBytes += json.length;
    if (this.fileBytes > MOST_FILE_BYTES) this.isRetired = true;
    return answer;
  }

  ask(request: Request, file?: Uint8Array, departure?: AbortSignal) {
    const id = ++this.lastId;
    this.wasShared = this.tasks.size > 0;
    this.send({ ...request, id, fileBytes: file?.length });
    if (file) this.child.stdin?.write(file);
    const abandon = () => this.send({ abandon: id });
    departure?.addEventListener('abort', abandon);
    this.keepHostAlive(true);
    return new Promise<Outcome<unknown> | Loss>((resolve) =>
      this.tasks.set(id, (answer) => {
        departure?.removeEventListener('abort', abandon);
        resolve(answer);
      }),
    );
  }

  has(digest: string) {
    return this.opened.has(digest);
  }

  retire() {
    this.isRetired = true;
    this.retireIfIdle();
  }

  retireIfIdle() {
    if (this.tasks.size > 0) return undefined;
    this.isRetired = true;
    this.keepHostAlive(true);
    this.child.kill('SIGKILL');
    return this.ended;
  }

  private send(message: ToChild) {
    // A failed write means that the process is ending, which `ended` deals with.
    if (this.child.connected) this.child.send(message, () => {});
  }

  private receive(message: FromChild) {
    if ('ending' in message) this.ending = message.ending;
    if (!('outcome' in message)) return;
    this.tasks.get(message.id)?.(message.outcome);
    this.tasks.delete(message.id);
    if (this.tasks.size === 0) this.keepHostAlive(false);
    this.idleTimer.refresh();
    if (message.isBloated || this.isRetired) this.retire();
  }

  private loseTasks(cause: Error) {
    const loss = { ending: this.ending, wasAlone: !this.wasShared, cause };
    for (const settle of this.tasks.values()) settle(loss);
    this.tasks.clear();
    this.isRetired = true;
    clearTimeout(this.idleTimer);
  }

  private keepHostAlive(keeps: boolean) {
    for (const handle of [this.child, this.child.channel]) handle?.[keeps ? 'ref' : 'unref']();
  }
}
