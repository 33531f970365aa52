// What must hold whatever other clients send.
import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { printTable } from '../support.mjs';
import { bytesOf, check, expectedIds, tally, withHost } from './host.mjs';
import { startProbe } from './probe.mjs';

export const GUARDED = '/v1/chat/completions';
export const chatOf = (content) => bytesOf({ messages: [{ role: 'user', content }] });
/** 1 MB, and twice the model's context. */
export const OVER_LONG = chatOf('one two '.repeat(125_000));
const FITTING = chatOf('Something shorter. '.repeat(16_000));
const SMALL = 'Hello, world';
const smallIds = (await expectedIds(SMALL)).join();

/** In MB, with its child processes. */
export async function residentOf(pid) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return rows.filter(([own, parent]) => own === pid || parent === pid).reduce((sum, row) => sum + row[2] * 1024e-6, 0);
}

/** Repeats `measure` until `work` has settled, and gives the largest result. */
export async function largestDuring(work, pauseMs, measure) {
  let isOver = false;
  const over = Promise.allSettled([work]).then(() => (isOver = true));
  let largest = 0;
  do {
    largest = Math.max(largest, await measure());
    await Promise.race([setTimeout(pauseMs), over]);
  } while (!isOver);
  return largest;
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Runs each trial on a fresh host, while other clients use its own route, ask for ids, and send the guard a large
 * chat that fits and one that does not. `attack` gives the replies that it got, whose statuses must be `expected`.
 */
export async function runTrials(title, trials) {
  const rows = [];
  for (const [name, { prepare, attack, expected, host }] of Object.entries(trials)) {
    if (process.env.TRIAL && !name.includes(process.env.TRIAL)) continue;
    async function run(send, open, url) {
      await prepare?.(send);
      const { pid } = (await send('/memory')).json();
      const stopProbe = await startProbe(url);
      const work = attack(send, open);
      const small = async () =>
        check(
          (await send('/tokenize', bytesOf({ prompt: SMALL }))).json().tokens?.join() === smallIds,
          `${name}: no ids`,
        );
      async function large() {
        check((await send(GUARDED, FITTING)).json().passedOn, `${name}: a chat that fits was refused`);
        const { error } = (await send(GUARDED, OVER_LONG)).json();
        check(error?.code === 'context_length_exceeded', `${name}: an over-long chat got ${error?.code ?? 'through'}`);
      }
      const [replies, hostWait, smallWait, largeWait, sampled] = await Promise.all([
        work,
        work.then(stopProbe),
        largestDuring(work, 50, () => timed(small)),
        largestDuring(work, 1000, () => timed(large)),
        largestDuring(work, 100, () => residentOf(pid)),
      ]);
      const peak = Math.max(sampled, (await send('/memory')).json().peak);
      check(
        replies.every(({ status }) => expected.includes(status)),
        `${name}: ${tally(replies)}`,
      );
      check(hostWait < 100 && peak < 800, `${name}: the host waited ${hostWait} ms and peaked at ${peak} MB`);
      rows.push([name, tally(replies), hostWait, smallWait, largeWait, peak]);
    }
    await withHost(run, host);
  }
  const header = [
    'Trial',
    'Replies',
    "Host's longest wait, ms",
    'A small request, ms',
    'Two large ones, ms',
    'Peak, MB',
  ];
  printTable(title, header, rows);
}
