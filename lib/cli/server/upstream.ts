import { upstreamResolver } from '../../upstream/resolver';
import { tell, usageError } from '../failure';
import { settingsOf } from '../open-model';
import type { ServeFlags } from './flags';

const logger = { warn: console.error, error: console.error };

/** A wrong URL or key is wrong usage. */
export function asUsage<T>(make: () => T) {
  try {
    return make();
  } catch (error) {
    throw error instanceof TypeError ? usageError(error.message) : error;
  }
}

/** An inference server takes minutes to start, so one that is down is no reason to stop. */
export async function openUpstream(urls: string[], sourceByName: Map<string, string>, flags: ServeFlags) {
  const { limits, workers, ...settings } = settingsOf(flags);
  // `rebuildTokenizer` is true unless its flag is given.
  if (sourceByName.size === 0 && Object.values(settings).some((value) => value !== undefined && value !== true))
    throw usageError(
      "With --upstream, the model options apply to the models that you name. Give the model's files too.",
    );
  const sources = Object.fromEntries([...sourceByName].map(([name, source]) => [name, { ...settings, source }]));
  const servers = urls.map((url) => ({ url, apiKey: flags.upstreamApiKey, sources }));
  const resolver = asUsage(() => upstreamResolver(servers, { workers, logger }));
  await resolver.ready.catch(() => tell('Starting all the same. The upstream is tried again.'));
  return resolver;
}
