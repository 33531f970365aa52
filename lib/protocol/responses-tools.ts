import type { Dict } from '../chat';
import type { ExactJson } from './json/exact';
import { type Path, uncountableType } from './refusals';
import { functionTool } from './tools';
import type { FunctionDefinition, ResponsesCustomTool, ResponsesNamespace, ResponsesTool } from './types.generated';

// vLLM shows a custom tool to the model as a function of one string, in these words.
const CUSTOM_PARAMETERS: Dict = {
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

function readTool(tool: ResponsesTool, path: Path, json: ExactJson, namespace?: string): Dict {
  if (tool.type !== 'function' && tool.type !== 'custom') throw uncountableType(path, tool.type);
  const sent = tool as ResponsesTool & FunctionDefinition & ResponsesCustomTool;
  const { description, parameters, strict, defer_loading } = sent;
  const name = qualifiedName(namespace, sent.name);
  if (tool.type === 'custom') {
    return functionTool({ name, description: customDescription(sent), defer_loading }, CUSTOM_PARAMETERS);
  }
  const exact = parameters ? json.dict(parameters, [...path, 'parameters']) : null;
  return functionTool({ name, description, strict, defer_loading }, exact);
}

export const readResponsesTools = (tools: ResponsesTool[], json: ExactJson): Dict[] =>
  tools.flatMap((tool, index) => {
    if (tool.type !== 'namespace') return [readTool(tool, ['tools', index], json)];
    const { name, tools: members } = tool as ResponsesTool & ResponsesNamespace;
    return members.map((member, position) => readTool(member, ['tools', index, 'tools', position], json, name));
  });
