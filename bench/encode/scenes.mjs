// Encoding beside hypertok, in the states of a process that cost a JavaScript engine most.
import { figure, measureIn, median, pathOf, printTable } from '../support.mjs';

const RUNS = Number(process.env.RUNS ?? 5);
const KINDS = ['english', 'code'];
const SCENES = { first: "A process's first megabyte", two: 'With a second model', large: 'After a text of 4 MB' };

function compare(kind, scene) {
  const runs = Array.from({ length: RUNS }, () =>
    ['tokenize-router', 'hypertok'].map((engine) =>
      measureIn(process.execPath, [pathOf('encode/measure.mjs'), engine, 'gptoss', kind, scene]),
    ),
  );
  if (runs.some(([ours, theirs]) => ours.digest !== theirs.digest)) throw new Error(`Other ids for ${kind}.`);
  const [ours, theirs] = [0, 1].map((side) => median(runs.map((run) => run[side].bytes / 1e6 / run[side].seconds)));
  return `${figure(ours)} (${figure(ours / theirs)}×)`;
}

const rows = Object.entries(SCENES).map(([scene, name]) => [name, ...KINDS.map((kind) => compare(kind, scene))]);
printTable("Unseen text with o200k, MB/s (our speed over hypertok's)", ['Scene', ...KINDS], rows);
