// A worker killed in mid-request.
import { setTimeout } from 'node:timers/promises';
import { printTable } from '../support.mjs';
import { bytesOf, check, tally, times, withHost } from './host.mjs';

const slow = bytesOf({ prompt: ' '.repeat(15e6) + ' a'.repeat(14e4) });

await withHost(async (send) => {
  const rows = [];
  for (const [path, usual] of Object.entries({ '/tokenize': 200, '/v1/completions': 400 })) {
    const calls = times(3, () => send(path, slow));
    await setTimeout(700);
    await send('/kill-worker');
    const replies = await Promise.all(calls);
    const lost = replies.filter(({ status }) => status !== usual);
    check(
      lost.length === 1 && /worker thread stopped/.test(lost[0].json().error?.message),
      `${path}: a kill must cost one request, which must not pass the guard`,
    );
    rows.push([path, tally(replies)]);
  }
  printTable('A worker killed under three over-long requests', ['Route', 'Replies'], rows);
});
