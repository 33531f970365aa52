import { printable, usageError } from './failure';
import { parseIds } from './ids';
import { STANDARD_INPUT, withInput } from './input';
import { type ModelFlags, openModel } from './open-model';
import { type InputFlags, tokensOf } from './tokens';

// A filter has no event loop to keep free, and starts sooner without threads.
const open = (source: string, flags: ModelFlags) => openModel(source, { ...flags, workers: 0 });

const print = (line: string | number) => process.stdout.write(`${line}\n`);

export async function count(source: string, files: string[], flags: ModelFlags & InputFlags) {
  if (files.indexOf(STANDARD_INPUT) !== files.lastIndexOf(STANDARD_INPUT))
    throw usageError('Standard input can be read only once.');
  const model = await open(source, flags);
  let total = 0;
  for (const file of files) {
    const { length } = await withInput(file, (text) => tokensOf(model, text, flags));
    total += length;
    if (files.length > 1) print(`${length}\t${printable(file)}`);
  }
  print(files.length > 1 ? `${total}\ttotal` : total);
}

export async function encode(source: string, file: string, flags: ModelFlags & InputFlags) {
  const model = await open(source, flags);
  print(`[${await withInput(file, (text) => tokensOf(model, text, flags))}]`);
}

export async function decode(source: string, file: string, flags: ModelFlags & { skipSpecialTokens?: boolean }) {
  const model = await open(source, flags);
  const { skipSpecialTokens } = flags;
  const text = await withInput(file, (ids) => model.decode(parseIds(ids), { skipSpecialTokens }));
  if (process.stdout.isTTY && !text.endsWith('\n')) print(text);
  else process.stdout.write(text);
}
