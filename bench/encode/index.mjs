// Encoding on one thread, beside the peers. MODELS, KINDS, ENGINES and RUNS narrow it; PART=tune is for tuning.
import { writeFileSync } from 'node:fs';
import { kinds } from '../corpus.mjs';
import { documents, folderOf, warmupDocuments } from '../inputs.mjs';
import { figure, measureIn, median, PYTHON, pathOf, printTable, pythonHas } from '../support.mjs';
import { barChart } from './chart.mjs';

const OURS = 'tokenize-router';
const RUST = 'tokenizers';
const FROM_PYPI = ['fastokens', 'gigatoken', 'tiktoken'];
/** These two do not read tokenizer.json, and exist for some vocabularies only. */
const ONLY_FOR = { hypertok: ['gptoss', 'llama3_1'], tiktoken: ['gptoss', 'llama3_1'] };

const listed = (variable, all) => process.env[variable]?.split(',') ?? all;
const models = listed('MODELS', ['gptoss', 'llama3_1', 'qwen3', 'deepseek_v3', 'gemma3']);
const chosenKinds = listed('KINDS', kinds);
const engines = [OURS, RUST, ...listed('ENGINES', ['hypertok', ...FROM_PYPI.filter(pythonHas)]).filter(Boolean)];
const RUNS = Number(process.env.RUNS ?? 5);

async function measureKind(model, kind, taking) {
  const texts = [await warmupDocuments(kind), await documents(kind, process.env.PART ?? 'test')];
  const megabytes = Buffer.byteLength(texts[1].join('')) / 1e6;
  const measure = (engine) =>
    FROM_PYPI.includes(engine)
      ? measureIn(
          PYTHON,
          [pathOf('encode/measure.py'), engine, `${folderOf(model)}/tokenizer.json`],
          JSON.stringify(texts),
        )
      : measureIn(process.execPath, [pathOf('encode/measure.mjs'), engine, model, kind]);

  // Engines take turns, so that a busy moment hits them alike. One pass of the Rust library is long enough by itself.
  const runs = Object.fromEntries(taking.map((engine) => [engine, []]));
  for (let run = 0; run < RUNS; run++)
    for (const engine of taking) if (run === 0 || engine !== RUST) runs[engine].push(measure(engine));

  return taking.map((engine) => {
    const isExact = runs[engine].every(({ digest }) => digest === runs[RUST][0].digest);
    if (engine === OURS && !isExact) throw new Error(`Wrong ids for ${model} on ${kind}.`);
    const speed = (field) => megabytes / median(runs[engine].map((run) => run[field]));
    return { unseen: speed('seconds'), repeated: speed('repeatedSeconds'), isExact };
  });
}

const rows = { unseen: [], repeated: [] };
for (const model of models) {
  const taking = engines.filter((engine) => ONLY_FOR[engine]?.includes(model) ?? true);
  const byKind = [];
  for (const kind of chosenKinds) byKind.push(await measureKind(model, kind, taking));

  for (const [text, table] of Object.entries(rows)) {
    taking.forEach((engine, at) => {
      const cell = ({ 0: ours, [at]: theirs }) =>
        figure(theirs[text]) +
        (at > 0 ? ` (${figure(ours[text] / theirs[text])}×)` : '') +
        (theirs.isExact ? '' : ' ≠');
      if (text === 'unseen' || engine !== RUST) table.push([`${model}, ${engine}`, ...byKind.map(cell)]);
    });
  }
  if (model === models[0] && process.env.CHART) {
    const groups = chosenKinds.map((kind, at) => [kind, byKind[at].map(({ unseen }) => unseen)]);
    writeFileSync(process.env.CHART, barChart(`MB/s on unseen text, one thread, ${model}`, taking, groups));
  }
}

const header = ['Model, engine', ...chosenKinds];
printTable("Unseen text, MB/s (our speed over theirs; ≠ marks ids other than the Rust library's)", header, rows.unseen);
printTable('The same text again, MB/s', header, rows.repeated);
