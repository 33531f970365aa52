// Time until a model has encoded its first text, and what it then holds. Each figure has a process of its own.
import { setTimeout } from 'node:timers/promises';
import { folderOf } from './inputs.mjs';
import { measureIn, median, pathOf, printTable } from './support.mjs';

async function loadOurs(folder) {
  const { loadModel } = await import('tokenize-router');
  return () => loadModel(folder);
}

async function loadRust(folder) {
  const { Tokenizer } = await import('tokenizers');
  return () => Tokenizer.fromFile(`${folder}/tokenizer.json`);
}

/** Node's own accounting leaves out shared memory that another thread allocated. */
function sharedBytes(value, seen = new Set()) {
  if (typeof value !== 'object' || value === null || seen.has(value)) return 0;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return value.buffer instanceof SharedArrayBuffer ? value.byteLength : 0;
  return Reflect.ownKeys(value).reduce((sum, key) => sum + sharedBytes(value[key], seen), 0);
}

async function settledMemory() {
  for (let round = 0; round < 3; round++) {
    await setTimeout(100);
    globalThis.gc();
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  return { held: heapUsed + external, rss };
}

async function measure(engine, name) {
  const load = await (engine === 'ours' ? loadOurs : loadRust)(folderOf(name));
  const before = await settledMemory();
  const start = performance.now();
  const model = await load();
  await model.encode('Ready.');
  const milliseconds = performance.now() - start;
  const after = await settledMemory();
  const held = after.held - before.held + sharedBytes(model);
  return { milliseconds, held: held / 1e6, resident: (after.rss - before.rss) / 1e6 };
}

if (process.argv[2] === '--one') console.log(JSON.stringify(await measure(...process.argv.slice(3))));
else {
  const rows = ['qwen3', 'llama3_1', 'gptoss', 'gemma3'].map((name) => {
    const run = (engine) => measureIn(process.execPath, ['--expose-gc', pathOf('load.mjs'), '--one', engine, name]);
    const runs = Array.from({ length: 5 }, () => ({ ours: run('ours'), rust: run('rust') }));
    const of = (engine, field) => median(runs.map((it) => it[engine][field]));
    const [ours, rust] = [of('ours', 'milliseconds'), of('rust', 'milliseconds')];
    return [name, ours, rust, ours / rust, of('ours', 'held'), of('ours', 'resident'), of('rust', 'resident')];
  });
  printTable('Loading', ['Model', 'ms', 'Rust, ms', 'Ratio', 'Held, MB', 'Resident, MB', 'Rust, resident MB'], rows);
}
