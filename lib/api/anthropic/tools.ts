import type { Tool } from '../../chat';
import { Derivation } from '../../history/derive';
import { toMap } from '../../python/data';
import { invalidField, type Path } from '../../refusals';
import type { Reading } from '../reading';
import type { AnthropicBlock, AnthropicTool, AnthropicToolChange, MessagesRequest } from '../types.generated';

const readTools = new Derivation<Tool | undefined>();

const isToolChange = (block: AnthropicBlock): block is AnthropicBlock & AnthropicToolChange =>
  block.type === 'tool_addition' || block.type === 'tool_removal';

function readTool(tool: AnthropicTool, path: Path, reading: Reading): Tool | undefined {
  if (tool.type != null && tool.type !== 'custom') {
    reading.leaveOutType(path, tool.type);
    return undefined;
  }
  const { name, description, strict, defer_loading, input_schema } = tool as Required<AnthropicTool>;
  const schema = reading.dict(input_schema, [...path, 'input_schema']);
  const parameters = input_schema.type === undefined ? new Map(toMap(schema)).set('type', 'object') : schema;
  return { name, description, strict, deferLoading: defer_loading, parameters };
}

function toolChanges({ messages }: MessagesRequest) {
  const changes: { block: AnthropicBlock & AnthropicToolChange; path: Path }[] = [];
  for (const [turn, { content }] of messages.entries()) {
    if (typeof content === 'string') continue;
    for (const [index, block] of content.entries()) {
      if (isToolChange(block)) changes.push({ block, path: ['messages', turn, 'content', index, 'tool'] });
    }
  }
  return changes;
}

/** The tools that remain after every addition and removal in the conversation. */
function currentTools(body: MessagesRequest, reading: Reading): Tool[] | undefined {
  const declared = body.tools?.flatMap(
    (tool, index) => reading.once(readTools, tool, index, () => readTool(tool, ['tools', index], reading)) ?? [],
  );
  const changes = toolChanges(body);
  if (changes.length === 0) return declared;

  const tools = new Map(declared?.map((tool) => [tool.name, tool]));
  const removed = new Set<string>();
  for (const { block, path } of changes) {
    const { definition, name = '' } = block.tool;
    const tool = definition ? readTool(definition, [...path, 'definition'], reading) : tools.get(name);
    if (!tool) throw invalidField([...path, 'name'], 'names no declared tool. Add that tool to tools.');
    if (block.type === 'tool_removal') {
      removed.add(tool.name);
    } else {
      removed.delete(tool.name);
      tools.set(tool.name, definition ? tool : { ...tool, deferLoading: null });
    }
  }
  return [...tools.values()].filter(({ name }) => !removed.has(name));
}

/** An empty list stays one here, where the other APIs make it none. */
export const readAnthropicTools = (body: MessagesRequest, reading: Reading) => currentTools(body, reading) ?? null;
