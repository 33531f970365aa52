import type { Tool } from '../../chat';
import { Derivation } from '../../history/derive';
import type { DataDict } from '../../python/data';
import type { Path } from '../../refusals';
import type { Reading } from '../reading';
import type { FunctionDefinition, ResponsesCustomTool, ResponsesNamespace, ResponsesTool } from '../types.generated';

export const TOOL_SEARCH = 'tool_search';

/** OpenAI's own tools, which vLLM accepts and keeps from the model. */
const BUILT_IN = new Set([
  ...['web_search', 'web_search_2025_08_26', 'web_search_preview', 'web_search_preview_2025_03_11', 'file_search'],
  ...['computer', 'computer_use_preview', 'code_interpreter', 'local_shell', 'shell', 'apply_patch', 'mcp'],
  ...['image_generation', 'video_read', 'clock', 'programmatic_tool_calling', TOOL_SEARCH],
]);

// vLLM shows custom tools and tool search to the model as functions, in these words.
const CUSTOM_PARAMETERS: DataDict = {
  type: 'object',
  properties: { input: { type: 'string', description: 'The text payload for this tool.' } },
  required: ['input'],
  additionalProperties: false,
};
const SEARCH_DESCRIPTION = 'Search for tools that are not loaded yet and load the matching ones.';
const SEARCH_PARAMETERS: DataDict = {
  type: 'object',
  properties: { query: { type: 'string', description: 'What to search the available tools for.' } },
  required: ['query'],
};

/** A tool where it stands in the body. */
export interface SentTool {
  tool: ResponsesTool;
  path: Path;
  namespace?: string;
}

export const sentTools = (tools: ResponsesTool[] | null | undefined, path: Path): SentTool[] =>
  (tools ?? []).map((tool, index) => ({ tool, path: [...path, index] }));

/** A namespace's tools, or else the tool itself. */
export function membersOf(sent: SentTool): SentTool[] {
  if (sent.tool.type !== 'namespace') return [sent];
  const { name, tools } = sent.tool as ResponsesTool & ResponsesNamespace;
  return sentTools(tools, [...sent.path, 'tools']).map((member) => ({ ...member, namespace: name }));
}

export const qualifiedName = (namespace: string | null | undefined, name: string) =>
  namespace ? `${namespace}__${name}` : name;

function customDescription({ description, format }: ResponsesCustomTool) {
  if (format?.type !== 'grammar') return description;
  const grammar = `The \`input\` argument must match this ${format.syntax} grammar:\n${format.definition}`;
  return description ? `${description}\n\n${grammar}` : grammar;
}

/** The function that the model sees for a tool, if it sees one. */
export function readFunction({ tool, path, namespace }: SentTool, reading: Reading): Tool | undefined {
  const sent = tool as ResponsesTool & FunctionDefinition & ResponsesCustomTool & { execution?: string };
  const { type, description, strict, defer_loading: deferLoading } = sent;
  const name = qualifiedName(namespace, sent.name);
  const exact = (parameters: object) => reading.dict(parameters, [...path, 'parameters']);
  if (type === 'function') {
    return { name, description, parameters: sent.parameters ? exact(sent.parameters) : null, strict, deferLoading };
  }
  if (type === 'custom')
    return { name, description: customDescription(sent), parameters: CUSTOM_PARAMETERS, deferLoading };
  if (type === TOOL_SEARCH && sent.execution === 'client') {
    const parameters =
      sent.parameters && Object.keys(sent.parameters).length > 0 ? exact(sent.parameters) : SEARCH_PARAMETERS;
    return { name: TOOL_SEARCH, description: description || SEARCH_DESCRIPTION, parameters };
  }
  if (!BUILT_IN.has(type)) reading.leaveOutType(path, type);
  return undefined;
}

/** An added tool takes the place of its namesake. A new one goes to the end of its namespace, or of the list. */
function merge(declared: SentTool[], added: SentTool[]): SentTool[] {
  const groups: SentTool[][] = [];
  const namespaces = new Map<string | undefined, SentTool[]>();
  const places = new Map<string, [group: SentTool[], index: number]>();
  for (const [position, sent] of [...declared, ...added].entries()) {
    const isAdded = position >= declared.length;
    const namespace =
      sent.tool.type === 'namespace' ? (sent.tool as ResponsesTool & ResponsesNamespace).name : undefined;
    const known = namespaces.get(namespace);
    const group = isAdded && known ? known : [];
    if (group !== known) groups.push(group);
    if (namespace !== undefined && !known) namespaces.set(namespace, group);
    for (const member of membersOf(sent)) {
      const key = JSON.stringify([member.tool.type, namespace, (member.tool as { name?: unknown }).name]);
      const place = places.get(key);
      if (place && isAdded) place[0][place[1]] = member;
      else group.push(member);
      if (!place) places.set(key, [group, group.length - 1]);
    }
  }
  return groups.flat();
}

const readTools = new Derivation<Tool | undefined>();

/** `added` are the tools of `additional_tools` items. */
export function readResponsesTools(declared: SentTool[], added: SentTool[], reading: Reading): Tool[] | null {
  if (declared.length + added.length === 0) return null;
  const members = added.length > 0 ? merge(declared, added) : declared.flatMap(membersOf);
  return members.flatMap(
    (member) => reading.once(readTools, member.tool, 0, () => readFunction(member, reading)) ?? [],
  );
}
