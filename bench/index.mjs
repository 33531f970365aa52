// Usage: npm run bench [-- SECTION...]. docs/performance.md describes the method and the peers.
import { runSections } from './support.mjs';

await runSections({
  encode: './encode/index.mjs',
  scenes: './encode/scenes.mjs',
  load: './load.mjs',
  render: './render.mjs',
  http: './http/index.mjs',
  formats: './formats.mjs',
  methods: './methods.mjs',
  paths: './paths.mjs',
});
