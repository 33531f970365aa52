import { Dataset } from './dataset';
import { printable, usageError } from './failure';
import { parseIds } from './ids';
import { STANDARD_INPUT, withInput } from './input';
import { type ModelFlags, openModel } from './open-model';
import { output } from './output';
import { type InputFlags, type Prompt, promptOfFile, promptOfRecord } from './prompts';
import { Summary } from './summary';
import { counterOf, idsOf } from './tokens';

// A filter has no event loop to keep free, and starts sooner without threads.
const open = (source: string, flags: ModelFlags) => openModel(source, { ...flags, workers: 0 });

type Counter = ReturnType<typeof counterOf>;
type CountFlags = InputFlags & { over?: number };

async function countFiles(counter: Counter, files: string[], flags: CountFlags) {
  let total = 0;
  for (const file of files) {
    const { promptTokens } = await withInput(file, (text) => counter(promptOfFile(text, flags)));
    total += promptTokens;
    if (files.length > 1) await output.add(`${promptTokens}\t${printable(file)}\n`);
    await output.flush();
  }
  await output.add(files.length > 1 ? `${total}\ttotal\n` : `${total}\n`);
}

async function countRecords(counter: Counter, files: string[], flags: CountFlags) {
  const summary = new Summary();
  const dataset = new Dataset(async (record) => {
    const { promptTokens } = await counter(promptOfRecord(record, flags));
    summary.add(promptTokens);
    await output.add(`${promptTokens}\n`);
  });
  for (const file of files) await dataset.read(file);
  // Not in the output, which has one line for each record.
  console.error(summary.describe(dataset.badLines, flags.over));
}

export async function count(source: string, files: string[], flags: CountFlags) {
  if (files.indexOf(STANDARD_INPUT) !== files.lastIndexOf(STANDARD_INPUT))
    throw usageError('Standard input can be read only once.');
  if (flags.over !== undefined && !flags.jsonl)
    throw usageError('--over counts the records of a dataset. Add --jsonl.');
  const counter = counterOf(await open(source, flags), flags);
  await (flags.jsonl ? countRecords : countFiles)(counter, files, flags);
}

export async function encode(source: string, file: string, flags: InputFlags) {
  const counter = counterOf(await open(source, flags), flags);
  const print = async (prompt: Prompt) => output.addIds(idsOf(await counter(prompt)));
  if (flags.jsonl) await new Dataset((record) => print(promptOfRecord(record, flags))).read(file);
  else await withInput(file, (text) => print(promptOfFile(text, flags)));
}

export async function decode(source: string, file: string, flags: ModelFlags & { skipSpecialTokens?: boolean }) {
  const model = await open(source, flags);
  const { skipSpecialTokens } = flags;
  const text = await withInput(file, (ids) => model.decode(parseIds(ids), { skipSpecialTokens }));
  await output.add(process.stdout.isTTY && !text.endsWith('\n') ? `${text}\n` : text);
}

export async function split(source: string, file: string, flags: ModelFlags & { maxTokens?: number; overlap: number }) {
  const model = await open(source, flags);
  const { maxTokens = model.maxModelLen, overlap } = flags;
  if (maxTokens === null) throw usageError("This model's context length is unknown. Give --max-tokens.");
  if (overlap >= maxTokens) throw usageError(`--overlap must be less than the ${maxTokens} tokens of a chunk.`);
  for (const chunk of await withInput(file, (text) => model.split(text, { maxTokens, overlap })))
    await output.add(`${JSON.stringify(chunk)}\n`);
}
