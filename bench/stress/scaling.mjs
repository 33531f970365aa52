// Whether time grows in step with the input.
import { median, printTable } from '../support.mjs';
import { bytesOf, check, withHost } from './host.mjs';
import { routeOf, SHAPES } from './shapes.mjs';

const rows = [];
await withHost(async (send) => {
  for (const [name, make] of Object.entries(SHAPES)) {
    const sizes = [0.1, 1].map((share) => ({
      route: routeOf(make(0.001)),
      bytes: bytesOf(make(share)),
      durations: [],
    }));
    for (let run = 0; run < 5; run++) {
      for (const { route, bytes, durations } of sizes) {
        const start = performance.now();
        check((await send(route, bytes)).status === 200, `${name}: refused`);
        durations.push(performance.now() - start);
      }
    }
    const [tenth, whole] = sizes.map(({ durations }) => median(durations));
    check(whole / tenth < 13, `${name}: ten times the input took ${whole / tenth} times as long`);
    rows.push([name, tenth, whole, whole / tenth]);
  }
});
printTable('Ten times the input', ['Request', 'A tenth, ms', 'Whole, ms', 'Ratio'], rows);
