import type { Tool } from '../chat';
import type { DataDict } from '../python/data';
import type { Path } from '../refusals';
import type { Reading } from './reading';
import type { FunctionDefinition, ResponsesCustomTool, ResponsesNamespace, ResponsesTool } from './types.generated';

// vLLM shows a custom tool to the model as a function of one string, in these words.
const CUSTOM_PARAMETERS: DataDict = {
  type: 'object',
  properties: { input: { type: 'string', description: 'The text payload for this tool.' } },
  required: ['input'],
  additionalProperties: false,
};

function customDescription({ description, format }: ResponsesCustomTool) {
  if (format?.type !== 'grammar') return description;
  const grammar = `The \`input\` argument must match this ${format.syntax} grammar:\n${format.definition}`;
  return description ? `${description}\n\n${grammar}` : grammar;
}

export const qualifiedName = (namespace: string | null | undefined, name: string) =>
  namespace ? `${namespace}__${name}` : name;

function readTool(tool: ResponsesTool, path: Path, reading: Reading, namespace?: string): Tool[] {
  if (tool.type !== 'function' && tool.type !== 'custom') return [];
  const sent = tool as ResponsesTool & FunctionDefinition & ResponsesCustomTool;
  const { description, parameters, strict, defer_loading: deferLoading } = sent;
  const name = qualifiedName(namespace, sent.name);
  if (tool.type === 'custom') {
    return [{ name, description: customDescription(sent), parameters: CUSTOM_PARAMETERS, deferLoading }];
  }
  const exact = parameters ? reading.dict(parameters, [...path, 'parameters']) : null;
  return [{ name, description, parameters: exact, strict, deferLoading }];
}

export const readResponsesTools = (tools: ResponsesTool[], reading: Reading): Tool[] =>
  tools.flatMap((tool, index) => {
    if (tool.type !== 'namespace') return readTool(tool, ['tools', index], reading);
    const { name, tools: members } = tool as ResponsesTool & ResponsesNamespace;
    return members.flatMap((member, position) => readTool(member, ['tools', index, 'tools', position], reading, name));
  });
