// Overload, and a worker killed in mid-request.
import { setTimeout } from 'node:timers/promises';
import { printTable } from '../support.mjs';
import { bytesOf, check, withHost } from './host.mjs';
import { SHAPES } from './shapes.mjs';

const large = bytesOf(SHAPES['8 MB of Chinese'](1));
const slow = bytesOf(SHAPES['4 MB of spaces'](3));
const tally = (replies) =>
  [...new Set(replies.map(({ status }) => status))]
    .sort()
    .map((it) => `${replies.filter(({ status }) => status === it).length} × ${it}`)
    .join(', ');

await withHost(async (send) => {
  const flood = Array.from({ length: 40 }, () => send('/tokenize', large));
  await Promise.race(flood);
  const small = await send('/tokenize', '{"prompt":"a"}');
  const flooded = await Promise.all(flood);
  const after = await send('/tokenize', large);
  const { peak } = (await send('/memory')).json();
  const refused = flooded.filter(({ status }) => status !== 200);
  check(
    refused.length > 0 && refused.every(({ status, headers }) => status === 503 && headers['retry-after']),
    'no clear refusal',
  );
  check(small.status === 200 && after.status === 200, 'no service during or after overload');

  const calls = [slow, slow, large].map((body) => send('/tokenize', body));
  await setTimeout(400);
  await send('/kill-worker');
  const survivors = await Promise.all(calls);
  const lost = survivors.filter(({ status }) => status !== 200);
  check(
    lost.length === 1 && /worker thread stopped/.test(lost[0].json().error.message),
    'a kill must cost one request',
  );

  printTable(
    'Recovery',
    ['Event', 'Replies'],
    [
      [`40 bodies of 8 MB at once (peak ${Math.round(peak)} MB)`, tally(flooded)],
      ['A small request meanwhile, and a large one after', tally([small, after])],
      ['A worker killed under three large requests', tally(survivors)],
    ],
  );
});
