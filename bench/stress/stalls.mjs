// How long the host's own route waits while one heavy request is served.
import { printTable } from '../support.mjs';
import { bytesOf, check, expectedIds, withHost } from './host.mjs';
import { startProbe } from './probe.mjs';
import { routeOf, SHAPES } from './shapes.mjs';
import { timed } from './trial.mjs';

const ENDLESS = '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}';
const bodies = {
  ...SHAPES,
  'A template that does not end': () => ({ messages: [{ role: 'user', content: '' }], chat_template: ENDLESS }),
};

const rows = [];
await withHost(async (send, _open, url) => {
  for (const [name, make] of Object.entries(bodies)) {
    const body = make(1);
    const bytes = bytesOf(body);
    const stopProbe = await startProbe(url);
    const answered = send(routeOf(body), bytes);
    const [reply, milliseconds, longestWait] = await Promise.all([
      answered,
      timed(() => answered),
      answered.then(stopProbe),
    ]);
    const { peak } = (await send('/memory')).json();
    check(reply.status === (body.chat_template ? 400 : 200), `${name}: status ${reply.status}`);
    if (body.prompt)
      check(reply.json().tokens.join() === (await expectedIds(body.prompt)).join(), `${name}: wrong ids`);
    check(longestWait < 100 && peak < 800, `${name}: the host waited ${longestWait} ms and peaked at ${peak} MB`);
    rows.push([name, milliseconds, longestWait, peak]);
  }
});
printTable(
  'One heavy request after another',
  ['Request', 'Reply, ms', "Host's longest wait, ms", 'Peak so far, MB'],
  rows,
);
