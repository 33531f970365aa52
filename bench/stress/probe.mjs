// Polls the host's own route from a thread of its own. On the thread that sends the load, it would time that too.
import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

/** Starts to poll, and gives a function that stops and gives the longest wait. */
export async function startProbe(url) {
  const thread = new Worker(new URL(import.meta.url), { workerData: url });
  await once(thread, 'message');
  return async () => {
    thread.postMessage('stop');
    const [longest] = await once(thread, 'message');
    await thread.terminate();
    return longest;
  };
}

async function poll(url) {
  // One connection, as Node accepts only one new one in a turn of its loop.
  const agent = new Agent({ keepAlive: true });
  async function wait() {
    const start = performance.now();
    const [res] = await once(get(`${url}/health`, { agent }), 'response');
    await res.toArray();
    return performance.now() - start;
  }
  await wait();
  let isOver = false;
  parentPort.once('message', () => (isOver = true)).postMessage('ready');
  let longest = 0;
  for (; !isOver; await setTimeout(5)) longest = Math.max(longest, await wait());
  parentPort.postMessage(longest);
}

if (!isMainThread) await poll(workerData);
