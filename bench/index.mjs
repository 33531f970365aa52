// Usage: npm run bench [-- SECTION...]. docs/performance.md describes the method and the peers.
import { cpus } from 'node:os';

const SECTIONS = {
  encode: './encode/index.mjs',
  load: './load.mjs',
  render: './render.mjs',
  http: './http/index.mjs',
  paths: './paths.mjs',
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = chosen.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`No section "${unknown}". There are: ${Object.keys(SECTIONS).join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model.trim()}`);
for (const name of chosen) await import(SECTIONS[name]);
