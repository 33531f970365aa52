// Compares the built package with what record.py wrote: node spec/oracles/transformers/compare.mjs RECORDING...
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { createModel, loadModel } from '../../../dist/lib/index.js';
import { answersOf } from './answers.cjs';

for (const path of process.argv.slice(2)) {
  const recording = JSON.parse(readFileSync(path, 'utf8'));
  const cases = Object.entries(recording.cases);
  let agreeing = 0;
  for (const [name, { base, files, ...theirs }] of cases) {
    const settings = { workers: 0 };
    const loading = base
      ? createModel({ 'tokenizer.json': recording.bases[base], ...files }, settings)
      : loadModel(name, settings);
    const ours = await loading.then((model) => answersOf(model, recording)).catch((error) => error.message);
    if (isDeepStrictEqual(ours, theirs)) agreeing++;
    else console.log(`${name}\n  ours ${JSON.stringify(ours)}\n  vLLM ${JSON.stringify(theirs)}`);
  }
  console.log(`${path}: ${agreeing} of ${cases.length} agree`);
  if (agreeing < cases.length) process.exitCode = 1;
}
