import type { Budget } from '../budget';
import { Derivation } from '../history/derive';
import { announceLoads } from '../python/announced';
import type { Data, DataDict } from '../python/data';
import { loads } from '../python/json-loads';
import { type Path, readingField } from '../refusals';
import type { Conversation, Message, Tool, ToolCall } from './conversation';

const rebuiltTools = new Derivation<DataDict>();
const parsedArguments = new Derivation<DataDict>();

/** A tool as vLLM rebuilds it, in the shape of chat completions. */
export const toolData = (tool: Tool) => rebuiltTools.of(tool, null, () => rebuild(tool));

function rebuild(tool: Tool): DataDict {
  const { name, description = null, parameters, strict, outerDeferLoading } = tool;
  const signature: Record<string, Data> = { name, description, parameters };
  if (strict != null) signature.strict = strict;
  const deferred = tool.deferLoading ?? outerDeferLoading;
  if (deferred != null) signature.defer_loading = deferred;
  const data = { type: 'function', function: signature };
  return outerDeferLoading == null ? data : { ...data, defer_loading: outerDeferLoading };
}

/** What a text inside the body spells, or undefined if it is not JSON. */
export function parseJson(text: string, path: Path, budget: Budget): Data | undefined {
  announceLoads(text, budget);
  return readingField(path, () => loads(text, budget.limits.jsonDepth));
}

/** The object that a call's arguments spell, or an empty one if they spell none. */
export function argumentsOf(call: ToolCall, budget: Budget): DataDict {
  const { arguments: sent, path } = call;
  if (typeof sent !== 'string') return sent;
  if (!sent.trimStart().startsWith('{')) return {};
  return parsedArguments.of(call, budget.limits.jsonDepth, () => (parseJson(sent, path, budget) ?? {}) as DataDict);
}

/** Puts references in place of the tools that a search found, if the request declares them all. */
export function withToolReferences({ messages, tools }: Conversation): Message[] {
  if (!messages.some(({ loadedTools }) => loadedTools)) return messages;
  const declared = new Set(tools?.map(({ name }) => name));
  return messages.map((message) => {
    const { loadedTools: names } = message;
    if (!names?.length || !names.every((name) => declared.has(name))) return message;
    return { ...message, content: names.map((name) => ({ type: 'tool_reference', name })) };
  });
}
