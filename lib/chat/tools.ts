import type { Data, DataDict } from '../python/data';
import { loads } from '../python/json-loads';
import { readingField } from '../refusals';
import type { Tool, ToolCall } from './conversation';

/** A tool as vLLM rebuilds it, in the shape of chat completions. */
export function toolData(tool: Tool): DataDict {
  const { name, description = null, parameters, strict, outerDeferLoading } = tool;
  const signature: Record<string, Data> = { name, description, parameters };
  if (strict != null) signature.strict = strict;
  const deferred = tool.deferLoading ?? outerDeferLoading;
  if (deferred != null) signature.defer_loading = deferred;
  const data = { type: 'function', function: signature };
  return outerDeferLoading == null ? data : { ...data, defer_loading: outerDeferLoading };
}

/** The object that a call's arguments spell, or an empty one if they spell none. */
export function argumentsOf({ arguments: sent, path }: ToolCall, maxDepth: number): DataDict {
  if (typeof sent !== 'string') return sent;
  if (!sent.trimStart().startsWith('{')) return {};
  return readingField(path, () => loads(sent, maxDepth) ?? {}) as DataDict;
}
