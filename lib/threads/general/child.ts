// The process that the Rust library runs in. A panic there cannot be caught, and aborts whatever process it is in.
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

async function work(id: number, { tokenizer: sent, job }: Task) {
  if (sent.json) files.set(sent.digest, sent.json);
  const tokenizer = { ...sent, json: files.get(sent.digest) as Uint8Array };
  const spend = watchdog.watch(id, job?.policy.limits);
  const rust = rustFor(tokenizer.json);
  // Some files crash on any text. An error may be this text's alone, such as a word that the vocabulary lacks.
  if (!job?.model) return void (await rust.encode('a b', null, { addSpecialTokens: true }).catch(() => {}));
  const model = firstClone({ ...job.model, tokenizer });
  return runJob({ ...job, model }, { ...patientBudget(job.policy.limits), spend });
}

/** Most children never need the code that this loads. */
const prepare = async (source: TokenizerSource) => (await import('../../tokenizer/prepare')).prepareTokenizer(source);

process.on('message', async (message: ToChild) => {
  if ('abandon' in message) return watchdog.abandon(message.abandon);
  const outcome = await capture<unknown>(() =>
    'source' in message ? prepare(message.source) : work(message.id, message),
  );
  send({ id: message.id, outcome, isBloated: watchdog.unwatch(message.id) });
});
process.on('disconnect', die);
// A terminal signals the whole group, and a host that drains its requests still needs us.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
send({ ending: 'crash' });
