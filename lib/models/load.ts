import { randomUUID } from 'node:crypto';
import { isAnyArrayBuffer } from 'node:util/types';
import { type ModelFiles, missingFile } from '../files';
import { resolveLimits } from '../limits';
import { checkOptions, isRecord, TEXT } from '../options';
import { DEFAULT_WORKERS, loadTokenizer } from '../threads/workers';
import { LocalBackend } from './backend';
import { describeModel, fileMode } from './describe';
import { missingLengthFile } from './max-model-len';
import { Model, NO_LENGTH } from './model';
import { LOAD_RULES, type LoadSettings, MODEL_RULES, type ModelSettings } from './settings';
import { assertUsable, readModelFiles } from './source';
import { warmUp } from './warm-up';

/** A file's text, its bytes, or for JSON its parsed value. */
export type FileContent = string | Uint8Array | object;

/** By name, as in a model's folder. */
export type FileContents = Record<string, FileContent | undefined>;

/** Loads a model from a folder or a Hub id. */
export async function loadModel(source: string, settings: LoadSettings = {}): Promise<Model> {
  if (!TEXT.accepts(source)) throw new TypeError('loadModel: the source must be a folder or a Hub id.');
  return loadFrom(source, checkOptions('loadModel', settings, LOAD_RULES), false);
}

/** With `hubOnly`, a folder that is named as the Hub id is not opened. */
export async function loadFrom(source: string, settings: LoadSettings, hubOnly: boolean): Promise<Model> {
  const { revision, onProgress, signal, ...rest } = settings;
  const files = await readModelFiles(source, { revision, onProgress, signal }, fileMode(rest), hubOnly);
  return buildModel(files, rest, source);
}

/** Makes a model from files that are already in memory. */
export async function createModel(contents: FileContents, settings: ModelSettings = {}): Promise<Model> {
  if (!isRecord(contents))
    throw new TypeError(`createModel: give the files by name, as in { 'tokenizer.json': text }.`);
  const misnamed = Object.keys(contents).find((name) => !name.includes('.'));
  if (misnamed)
    throw new TypeError(`createModel: "${misnamed}" is not a file name, such as config.json or chat_template.jinja.`);
  const given = Object.entries(contents).flatMap(([name, content]) =>
    content == null ? [] : [[name, bytesOf(content)] as const],
  );
  const files = { contents: Object.fromEntries(given), names: given.map(([name]) => name) };
  const checked = checkOptions('createModel', settings, MODEL_RULES);
  assertUsable(files, fileMode(checked));
  return buildModel(files, checked);
}

function bytesOf(content: FileContent) {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (isAnyArrayBuffer(content)) return new Uint8Array(content);
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
}

async function buildModel(
  files: ModelFiles,
  { limits, workers = DEFAULT_WORKERS, ...settings }: ModelSettings,
  source?: string,
) {
  const resolvedLimits = resolveLimits(limits);
  const { tokenizerInfo, tokenizerSource, ...description } = describeModel(files, settings, source);
  const tokenizer = await loadTokenizer(tokenizerSource, workers);
  const backend = new LocalBackend({ ...description, tokenizer, id: randomUUID() });
  const { maxModelLen } = description;
  const lacking = maxModelLen === null && missingLengthFile(files);
  const facts = {
    engine: tokenizer.engine,
    maxModelLen,
    tokenizerInfo,
    [NO_LENGTH]: lacking ? missingFile(lacking) : undefined,
  };
  const model = new Model(facts, backend, { limits: resolvedLimits, workers });
  if (tokenizer.engine === 'bpe') await warmUp(model, tokenizer.tables);
  return model;
}
