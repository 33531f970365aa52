// Runs the general engine's jobs in child processes.
import { existsSync } from 'node:fs';
import { modelUnavailable, TokenizeError } from '../../errors';
import type { GeneralData } from '../../tokenizer/general/prepare';
import type { TokenizerData } from '../../tokenizer/prepare';
import { asBuffer } from '../../tokenizer/shared-array';
import type { TokenizerSource } from '../../tokenizer/source';
import { entryFile } from '../entry-file';
import { Gate } from '../gate';
import type { Job } from '../job';
import { type Outcome, release } from '../outcome';
import { SMALL_BYTES } from '../turns';
import { EngineProcess, type Loss } from './engine-process';
import { Lane } from './lane';
import type { Ending } from './messages';

/** A file of this size opens to 100 MB or more, beside which a process of its own costs little. */
const LARGE_FILE_BYTES = 4 * 1024 * 1024;

const shared = new Lane();
/** For the small tokenizers that have ended a process, so that they do not keep interrupting the sound ones. */
const quarantine = new Lane();
/** By digest: where each tokenizer runs, and how many loaded models have it. */
const homes = new Map<string, { lane: Lane; models: number }>();
/** A large input can take hundreds of megabytes there. */
const largeInputs = new Gate(1);

/** Only the end of a process gives the library's memory back. Its other tokenizers are opened again when needed. */
const dropped = new FinalizationRegistry<string>((digest) => {
  const home = homes.get(digest);
  if (!home || --home.models > 0) return;
  homes.delete(digest);
  for (const { process } of [home.lane, shared]) if (process?.has(digest)) process.retire();
});

const largeLanes = () => [...homes.values()].map(({ lane }) => lane).filter((it) => it !== shared && it !== quarantine);
const rest = (lanes: Lane[]) => Promise.all(lanes.map(({ process }) => process?.retireIfIdle()));

export const restProcesses = () => rest([shared, quarantine, ...largeLanes()]);

export const hasProcess = ({ digest }: GeneralData) => homes.has(digest);

/** False in a bundle, which has lost the child's file. */
export const canStartProcess = () => typeof __dirname === 'string' && existsSync(entryFile('general/child'));

/** Such a file is parsed whole. On a thread, that would leave over 100 MB with the host's allocator for good. */
export const isLargeUnigram = ({ contents: { 'tokenizer.json': file } }: TokenizerSource) =>
  file?.length > LARGE_FILE_BYTES && asBuffer(file).includes('"unk_id"');

/** Gives nothing for a model of our own engine, whose tables have to be in shared memory. */
export async function prepareInProcess(source: TokenizerSource) {
  await rest(largeLanes());
  const child = new EngineProcess();
  const { 'tokenizer.json': file, ...contents } = source.contents;
  const answer = await child.ask({ source: { ...source, contents } }, file);
  await child.retireIfIdle();
  const data = loaded(answer) as TokenizerData;
  return data.engine === 'general' ? data : undefined;
}

/** Opens a new model's tokenizer in its process, and throws if it cannot be used. */
export async function openInProcess(tokenizer: GeneralData) {
  const { digest, json } = tokenizer;
  const home = homes.get(digest) ?? { lane: json.length > LARGE_FILE_BYTES ? new Lane() : shared, models: 0 };
  // A model that this one replaces may be long in being collected.
  const room = home.models === 0 && home.lane !== shared && rest(largeLanes());
  home.models++;
  homes.set(digest, home);
  dropped.register(json, digest);
  await room;
  loaded(await home.lane.run(tokenizer));
}

function loaded(answer: Outcome<unknown> | Loss) {
  if (!('ending' in answer)) return release(answer);
  const advice = answer.ending === 'start' ? '' : ' Its file cannot be used: download or export it again.';
  throw modelUnavailable(`${COMPLAINTS[answer.ending]}.${advice}`, answer.cause);
}

export async function runInProcess(tokenizer: GeneralData, job: Job, size: number, departure?: AbortSignal) {
  const home = homes.get(tokenizer.digest) as { lane: Lane };
  const run = () => home.lane.run(tokenizer, job, departure);
  const answer = await (size > SMALL_BYTES ? largeInputs.pass(run) : run());
  if (!('ending' in answer)) return release(answer);
  if (home.lane === shared && answer.ending !== 'start') home.lane = quarantine;
  throw explain(answer);
}

const COMPLAINTS: Record<Ending, string> = {
  start: 'The child process that this model needs could not be started',
  crash: "The model's tokenizer crashed the Rust library",
  time: "The model's tokenizer took too long (limits.generalEngineMs)",
  memory: "The model's tokenizer needed too much memory (limits.generalEngineMemory)",
};

function explain({ ending, cause }: Loss) {
  if (ending === 'memory') return new TokenizeError('request_too_large', `${COMPLAINTS.memory}. Send less at once.`);
  const message = `${COMPLAINTS[ending]}${ending === 'start' ? '. Try again.' : ' on this input.'}`;
  return new TokenizeError('server_error', message, null, { cause: new Error(`${message} ${cause.message}`) });
}
