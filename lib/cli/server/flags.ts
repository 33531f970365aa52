import { usageError } from '../failure';
import type { ModelFlags } from '../open-model';

export const API_KEY_VARIABLE = 'TOKENIZE_ROUTER_API_KEY';

export const UPSTREAM_KEY_VARIABLE = 'TOKENIZE_ROUTER_UPSTREAM_API_KEY';

export interface ServeFlags extends ModelFlags {
  host: string;
  port: number;
  upstream?: string[];
  upstreamApiKey?: string;
  servedModelName?: string[];
  defaultModel?: string;
  apiKey?: string[];
  apiServerCount: number;
  shutdownTimeout: number;
  playground: boolean;
  reuse: boolean;
  trustRequestChatTemplate?: boolean;
}

/** Each served name with its source, and the name that stands in when a request has none. */
export function nameModels(
  sources: string[],
  { servedModelName: names = sources, defaultModel, upstream }: ServeFlags,
) {
  if (sources.length === 0 && !upstream) throw usageError('Give a model to serve, or --upstream.');
  const isSingle = sources.length === 1;
  if (!isSingle && names.length !== sources.length)
    throw usageError(`Give --served-model-name ${sources.length} names, one for each model.`);
  if (new Set(names).size < names.length)
    throw usageError('A model name is used twice. Set distinct ones with --served-model-name.');
  if (defaultModel && !upstream && !names.includes(defaultModel))
    throw usageError(`--default-model must be one of: ${names.join(', ')}.`);
  return {
    sourceByName: new Map(names.map((name, at) => [name, sources[isSingle ? 0 : at]])),
    defaultModel: defaultModel ?? (isSingle && !upstream ? names[0] : undefined),
  };
}
