import { modelUnavailable } from '../errors';
import { resolveLimits } from '../limits';
import { LOGGER, type Logger, log } from '../logger';
import { COUNT, checkOptions, isRecord, rule, TEXT } from '../options';
import { loadModel } from './load';
import { LoadingModel } from './loading-model';
import { Model } from './model';
import { LOAD_RULES, type LoadSettings } from './settings';

export interface ModelEntry extends Omit<LoadSettings, 'signal'> {
  /** A Hub id or a folder. */
  source: string;
  aliases?: string[];
}

/** By served name: a Hub id, a folder, settings, or a model that is already loaded. */
export type Models = Record<string, string | ModelEntry | Model>;

export interface ModelResolverOptions {
  /** With one model, that one. With several and no default, a request must name its model. */
  defaultModel?: string;
  logger?: Logger;
  workers?: number;
}

export interface ModelResolver {
  (name?: string): Model | Promise<Model> | undefined;
  /** The served names, and then their aliases. */
  readonly names: readonly string[];
  readonly defaultModel: string | undefined;
  /** Settles when every model has had its first try, and rejects if one failed. */
  readonly ready: Promise<void>;
  /** Stops downloads and lets go of the models. */
  close(): Promise<void>;
}

const { signal: _, ...SETTINGS_RULES } = LOAD_RULES;
const ALIASES = rule('an array of names', (value) => Array.isArray(value) && value.every(TEXT.accepts));

/** Checks the settings of one model, or makes settings of its source. */
export function readEntry<Entry extends Partial<ModelEntry>>(where: string, entry: string | Entry, more = {}) {
  const given = (typeof entry === 'string' ? { source: entry } : entry) as Entry;
  const checked = checkOptions(where, given, { ...SETTINGS_RULES, source: TEXT, ...more });
  resolveLimits(checked.limits);
  return checked;
}

/** Serves a fixed set of models, and starts loading them at once. */
export function modelResolver(models: Models, options: ModelResolverOptions = {}): ModelResolver {
  const rules = { defaultModel: TEXT, logger: LOGGER, workers: COUNT };
  const { defaultModel: chosen, logger = console, workers } = checkOptions('modelResolver', options, rules);
  const entries = readEntries(models);
  const names = [...entries.map(({ name }) => name), ...entries.flatMap(({ aliases }) => aliases)];
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) throw new TypeError(`models: "${twice}" names two models. Remove it from "aliases".`);
  if (chosen && !names.includes(chosen))
    throw new TypeError(`"defaultModel" must be one of the models: ${names.join(', ')}.`);
  const defaultModel = chosen ?? (entries.length === 1 ? names[0] : undefined);

  const closing = new AbortController();
  const { signal } = closing;
  const byName = new Map<string | undefined, LoadingModel>();
  const firstTries = entries.map(({ name, aliases, load }) => {
    const loading = new LoadingModel(
      name,
      () => load({ signal, workers }),
      ({ message, cause }) => signal.aborted || log(logger, 'error', message, cause),
    );
    for (const key of [name, ...aliases]) byName.set(key, loading);
    return loading.firstTry.then(() => {});
  });
  const settled = Promise.allSettled(firstTries);
  const ready = settled.then(async () => void (await Promise.all(firstTries)));
  // Nobody has to await `ready`: a failure is logged, and requests get it too.
  ready.catch(() => {});

  function resolve(name?: string) {
    if (signal.aborted) throw modelUnavailable('The models have been closed.');
    return byName.get(name || defaultModel)?.get();
  }

  async function close() {
    closing.abort();
    byName.clear();
    await settled;
  }

  return Object.assign(resolve, { names, defaultModel, ready, close });
}

function readEntries(models: Models) {
  if (!isRecord(models) || Object.keys(models).length === 0)
    throw new TypeError(`"models" must name at least one model, as in { qwen: 'Qwen/Qwen3-0.6B' }.`);
  return Object.entries(models).map(([name, entry]) => {
    if (entry instanceof Model) return { name, aliases: [], load: async () => entry };
    const where = `models[${JSON.stringify(name)}]`;
    if (!(isRecord(entry) ? entry.source : TEXT.accepts(entry)))
      throw new TypeError(`${where} must be a Hub id, a folder, a loaded model or settings with a "source".`);
    const { source, aliases = [], ...settings } = readEntry<ModelEntry>(where, entry, { aliases: ALIASES });
    return { name, aliases, load: (shared: LoadSettings) => loadModel(source, { ...shared, ...settings }) };
  });
}
