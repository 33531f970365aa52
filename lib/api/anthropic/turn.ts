import type { Message, Part, ToolCall } from '../../chat';
import { repr } from '../../python/repr';
import type { Path } from '../../refusals';
import type { Reading } from '../reading';
import type {
  AnthropicBlock,
  AnthropicImage,
  AnthropicResultBlock,
  AnthropicToolResult,
  AnthropicToolUse,
} from '../types.generated';

/** Keeps a user's turn from vanishing: templates drop the reasoning that comes before the last one. */
const GAP: Part = { type: 'text', text: '' };

export const textOf = (block: AnthropicResultBlock, path: Path, reading: Reading) =>
  reading.text(block.text ?? '', [...path, 'text']);

/** The picture in an image block, if it holds one. */
function readPicture(block: AnthropicResultBlock, path: Path, reading: Reading): Part[] {
  const { source } = block as AnthropicImage;
  if (source?.type === 'url') return source.url ? [{ type: 'picture', source: source.url, form: 'url', path }] : [];
  if (source?.data !== undefined) return [{ type: 'picture', source: source.data, form: 'base64', path }];
  if (!source) return [];
  reading.leaveOut(path, 'refers to a stored file');
  return [GAP];
}

/** Pictures follow the result as a message from the user. vLLM drops what else it holds, such as documents. */
function readToolResult({ content, tool_use_id }: AnthropicToolResult, path: Path, reading: Reading): Message[] {
  const resultOf = (content: Message['content']) => ({ role: 'tool', toolCallId: tool_use_id ?? '', content });
  if (!Array.isArray(content)) return [resultOf(reading.text(content ?? '', path))];
  const texts: string[] = [];
  const references: Part[] = [];
  const pictures: Part[] = [];
  for (const [index, block] of content.entries()) {
    const name = block.tool_name || block.name;
    if (block.type === 'text') texts.push(textOf(block, [...path, index], reading));
    else if (block.type === 'image') pictures.push(...readPicture(block, [...path, index], reading));
    else if (block.type === 'tool_reference' && name) references.push({ type: 'tool_reference', name });
  }
  const text = texts.join('\n');
  if (text && references.length > 0) references.push({ type: 'text', text });
  const message = resultOf(references.length > 0 ? references : text);
  return pictures.length > 0 ? [message, { role: 'user', content: pictures }] : [message];
}

/** In an assistant's turn, a list of results is printed as Python prints it. */
function toolResultAsText({ content }: AnthropicToolResult, path: Path, reading: Reading): string {
  if (!Array.isArray(content)) return `Tool result: ${reading.text(content ?? '', path)}`;
  const exact = reading.dict(content, path);
  return `Tool result: ${content.length > 0 ? reading.python(() => repr(exact)) : ''}`;
}

function readToolUse({ id, name, input }: AnthropicBlock & AnthropicToolUse, path: Path, reading: Reading): ToolCall {
  const args = input ? reading.dict(input, [...path, 'input']) : {};
  return { id: id || `call_${Math.floor(Date.now() / 1000)}`, name: name ?? '', arguments: args, path };
}

/** A user's tool results become messages of their own, ahead of the rest of the turn. */
export function readTurn(role: string, blocks: AnthropicBlock[], path: Path, reading: Reading): Message[] {
  const results: Message[] = [];
  const content: Part[] = [];
  const calls: ToolCall[] = [];
  let reasoning: string | undefined;
  for (const [index, block] of blocks.entries()) {
    const at = [...path, index];
    switch (block.type) {
      case 'text':
        if (block.text) content.push({ type: 'text', text: textOf(block, at, reading) });
        break;
      case 'image':
        content.push(...readPicture(block, at, reading));
        break;
      case 'thinking':
        if (block.thinking != null) reasoning = (reasoning ?? '') + block.thinking;
        break;
      case 'tool_use':
        calls.push(readToolUse(block, at, reading));
        break;
      case 'tool_result': {
        const result = block as AnthropicToolResult;
        const inside = [...at, 'content'];
        if (role === 'user') results.push(...readToolResult(result, inside, reading));
        else content.push({ type: 'text', text: toolResultAsText(result, inside, reading) });
        break;
      }
      case 'redacted_thinking':
      case 'tool_reference':
        break;
      default:
        reading.leaveOutType(at, block.type);
        content.push(GAP);
    }
  }
  if (role !== 'user') return [{ role, content, reasoning, toolCalls: calls.length > 0 ? calls : undefined }];
  return content.length > 0 ? [...results, { role, content }] : results;
}
