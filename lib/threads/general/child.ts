// The process that the Rust library runs in. A panic there cannot be caught, and aborts whatever process it is in.
import { readSync } from 'node:fs';
import { patientBudget } from '../../budget';
import { rustFor } from '../../tokenizer/general/rust';
import type { TokenizerSource } from '../../tokenizer/source';
import { runJob } from '../job';
import { firstClone } from '../known-models';
import { capture } from '../outcome';
import type { FromChild, Task, ToChild } from './messages';
import { Watchdog } from './watchdog';

const files = new Map<string, Uint8Array>();

const send = (message: FromChild, then = () => {}) => process.send?.(message, then);
/** `process.exit` would wait for the library's threads. */
const die = () => void process.kill(process.pid, 'SIGKILL');
const watchdog = new Watchdog((ending) => send({ ending }, die));

async function work(id: number, { tokenizer: sent, job }: Task, file?: Uint8Array) {
  if (file) files.set(sent.digest, file);
  const tokenizer = { ...sent, json: files.get(sent.digest) as Uint8Array };
  const spend = watchdog.watch(id, job?.policy.limits);
  const rust = rustFor(tokenizer.json);
  // Some files crash on any text. An error may be this text's alone, such as a word that the vocabulary lacks.
  if (!job?.model) return void (await rust.encode('a b', null, { addSpecialTokens: true }).catch(() => {}));
  const model = firstClone({ ...job.model, tokenizer });
  return runJob({ ...job, model }, { ...patientBudget(job.policy.limits), spend });
}

/** Most children never need the code that this loads. */
async function prepare(source: TokenizerSource, file: Uint8Array) {
  const { prepareTokenizer } = await import('../../tokenizer/prepare');
  return prepareTokenizer({ ...source, contents: { ...source.contents, 'tokenizer.json': file } });
}

function readFile(size: number) {
  const file = Buffer.allocUnsafeSlow(size);
  for (let at = 0; at < size;) {
    const count = readSync(0, file, at, size - at, null);
    if (count === 0) die();
    at += count;
  }
  return file;
}

process.on('message', async (message: ToChild) => {
  if ('abandon' in message) return watchdog.abandon(message.abandon);
  const file = message.fileBytes ? readFile(message.fileBytes) : undefined;
  const outcome = await capture<unknown>(() =>
    'source' in message ? prepare(message.source, file as Buffer) : work(message.id, message, file),
  );
  send({ id: message.id, outcome, isBloated: watchdog.unwatch(message.id) });
});
process.on('disconnect', die);
// A terminal signals the whole group, and a host that drains its requests still needs us.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
send({ ending: 'crash' });
