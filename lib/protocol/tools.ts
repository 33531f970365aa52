import type { Dict } from '../chat';
import type { Data } from '../jinja/data';

export interface Signature {
  name: string;
  description?: string | null;
  strict?: boolean | null;
  defer_loading?: boolean | null;
}

/** A tool as vLLM rebuilds it, whichever API declared it. */
export function functionTool(signature: Signature, parameters: Dict | null, deferLoading?: boolean | null): Dict {
  const { name, description = null, strict } = signature;
  const rebuilt: Record<string, Data> = { name, description, parameters };
  if (strict != null) rebuilt.strict = strict;
  const deferred = signature.defer_loading ?? deferLoading;
  if (deferred != null) rebuilt.defer_loading = deferred;
  const tool = { type: 'function', function: rebuilt };
  return deferLoading == null ? tool : { ...tool, defer_loading: deferLoading };
}

export const toolCall = (id: string, name: string, args: Dict) => ({
  id,
  function: { arguments: args, name },
  type: 'function',
});
