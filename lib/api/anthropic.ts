import { BILLING_HEADER, type Conversation, type Message, type Part, type ToolCall } from '../chat';
import { type Path, uncountable, uncountableType, wellFormed } from '../refusals';
import { isToolChange, readAnthropicTools } from './anthropic-tools';
import { readKwargs } from './chat';
import type { ExactJson } from './exact-json';
import type { AnthropicBlock, AnthropicToolResult, AnthropicToolUse, MessagesRequest } from './types.generated';

const textOf = (block: AnthropicBlock, path: Path) => wellFormed(block.text ?? '', [...path, 'text']);
const withoutBilling = (text: string) => (text.startsWith(BILLING_HEADER) ? '' : text);
const systemMessage = (content: string): Message[] => (content ? [{ role: 'system', content }] : []);

function systemText(blocks: AnthropicBlock[], path: Path): string {
  const texts = blocks.map((block, index) => {
    if (block.type === 'text') return withoutBilling(textOf(block, [...path, index]));
    if (isToolChange(block)) return '';
    throw uncountableType([...path, index], block.type);
  });
  return texts.join('');
}

function toolResultContent({ content }: AnthropicToolResult, path: Path): Message['content'] {
  if (!Array.isArray(content)) return wellFormed(content ?? '', path);
  const texts: string[] = [];
  const references: Part[] = [];
  for (const [index, block] of content.entries()) {
    const name = block.tool_name || block.name;
    if (block.type === 'text') texts.push(textOf(block, [...path, index]));
    else if (block.type !== 'tool_reference') throw uncountableType([...path, index], block.type);
    else if (name) references.push({ type: 'tool_reference', name });
  }
  const text = texts.join('\n');
  if (references.length === 0) return text;
  return text ? [...references, { type: 'text', text }] : references;
}

function toolResultAsText({ content }: AnthropicToolResult, path: Path): string {
  if (Array.isArray(content) && content.length > 0)
    throw uncountable(path, "is a list of results in an assistant's turn");
  return `Tool result: ${content ?? ''}`;
}

function readToolUse({ id, name, input }: AnthropicBlock & AnthropicToolUse, path: Path, json: ExactJson): ToolCall {
  const args = input ? json.dict(input, [...path, 'input']) : {};
  return { id: id || `call_${Math.floor(Date.now() / 1000)}`, name: name ?? '', arguments: args, path };
}

/** A user's tool results become messages of their own, ahead of the rest of the turn. */
function readTurn(role: string, blocks: AnthropicBlock[], path: Path, json: ExactJson): Message[] {
  const results: Message[] = [];
  const content: Part[] = [];
  const calls: ToolCall[] = [];
  let reasoning: string | undefined;
  for (const [index, block] of blocks.entries()) {
    const at = [...path, index];
    switch (block.type) {
      case 'text':
        if (block.text) content.push({ type: 'text', text: textOf(block, at) });
        break;
      case 'thinking':
        if (block.thinking != null) reasoning = (reasoning ?? '') + block.thinking;
        break;
      case 'tool_use':
        calls.push(readToolUse(block, at, json));
        break;
      case 'tool_result': {
        const result = block as AnthropicToolResult;
        const inside = [...at, 'content'];
        if (role !== 'user') content.push({ type: 'text', text: toolResultAsText(result, inside) });
        else
          results.push({
            role: 'tool',
            content: toolResultContent(result, inside),
            toolCallId: result.tool_use_id ?? '',
          });
        break;
      }
      case 'redacted_thinking':
      case 'tool_reference':
        break;
      default:
        throw uncountableType(at, block.type);
    }
  }
  if (role !== 'user') return [{ role, content, reasoning, toolCalls: calls.length > 0 ? calls : undefined }];
  return content.length > 0 ? [...results, { role, content }] : results;
}

function readMessages({ system, messages }: MessagesRequest, json: ExactJson): Message[] {
  const opening = Array.isArray(system) ? systemText(system, ['system']) : wellFormed(system ?? '', ['system']);
  const turns = messages.flatMap(({ role, content }, index) => {
    const path = ['messages', index, 'content'];
    if (typeof content !== 'string') {
      return role === 'system' ? systemMessage(systemText(content, path)) : readTurn(role, content, path, json);
    }
    wellFormed(content, path);
    return role === 'system' ? systemMessage(withoutBilling(content)) : { role, content };
  });
  return systemMessage(opening).concat(turns);
}

export function readAnthropicChat(body: MessagesRequest, json: ExactJson): Conversation {
  const thinkingIsOff = body.thinking?.type === 'disabled' || body.thinking?.type === 'between_tools';
  return {
    dialect: 'anthropic',
    messages: readMessages(body, json),
    tools: readAnthropicTools(body, json),
    kwargs: readKwargs(body.chat_template_kwargs, json),
    reasoningEffort: thinkingIsOff ? 'lowest' : (body.output_config?.effort ?? undefined),
    addGenerationPrompt: true,
    continueFinalMessage: false,
    chatTemplate: body.chat_template_kwargs?.chat_template ?? undefined,
  };
}
