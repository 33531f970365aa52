import type { Conversation, Message, ToolCall } from '../chat';
import { invalidField, type Path } from '../refusals';
import { readKwargs } from './chat';
import { readContent } from './chat-content';
import { readMessage } from './chat-message';
import type { Reading } from './reading';
import { qualifiedName, readResponsesTools } from './responses-tools';
import type {
  ChatMessage,
  ResponsesCall,
  ResponsesCallOutput,
  ResponsesItem,
  ResponsesReasoning,
  ResponsesRequest,
} from './types.generated';

const SERVER_STATE = ['previous_response_id', 'conversation', 'prompt', 'previous_input_messages'] as const;

/** An assistant's turn arrives as several items. Each joins the turn before it, unless its place there is taken. */
function assistantTurn(messages: Message[], place?: 'content' | 'reasoning'): Message {
  const last = messages.at(-1);
  if (last?.role === 'assistant' && (!place || last[place] === undefined)) return last;
  const turn = { role: 'assistant' };
  messages.push(turn);
  return turn;
}

/** vLLM keeps only the first part of what an assistant said. */
function firstText({ content }: ChatMessage, path: Path, reading: Reading): string {
  const said = readContent(content, [...path, 'content'], reading) ?? '';
  if (typeof said === 'string') return said;
  return said[0]?.type === 'text' ? said[0].text : '';
}

function reasoningText(
  { content, summary, encrypted_content }: ResponsesReasoning,
  path: Path,
  reading: Reading,
): string {
  if (encrypted_content) reading.leaveOut([...path, 'encrypted_content'], 'is encrypted reasoning');
  return (content?.[0] ?? summary?.[0])?.text ?? '';
}

function readCall(call: ResponsesItem & ResponsesCall, path: Path): ToolCall {
  const args = call.type === 'custom_tool_call' ? { input: call.input ?? '' } : (call.arguments ?? '');
  return {
    id: call.call_id,
    name: qualifiedName(call.namespace, call.name),
    arguments: args,
    path: [...path, 'arguments'],
  };
}

function addItem(messages: Message[], item: ResponsesItem, path: Path, reading: Reading): void {
  const type = item.type ?? 'message';
  switch (type) {
    case 'message': {
      const sent = item as ChatMessage;
      if (sent.role === undefined) {
        if (!('id' in item)) throw invalidField([...path, 'role'], 'is missing. Add it.');
        reading.giveUp(path, 'refers to a stored item');
      } else if (sent.role === 'assistant') assistantTurn(messages, 'content').content = firstText(sent, path, reading);
      else messages.push(readMessage(sent, path, reading));
      break;
    }
    case 'reasoning':
      assistantTurn(messages, 'reasoning').reasoning = reasoningText(item as ResponsesReasoning, path, reading);
      break;
    case 'function_call':
    case 'custom_tool_call': {
      const turn = assistantTurn(messages);
      turn.toolCalls ??= [];
      turn.toolCalls.push(readCall(item as ResponsesCall, path));
      break;
    }
    case 'function_call_output':
    case 'custom_tool_call_output': {
      const { output, call_id } = item as ResponsesCallOutput;
      const content = readContent(output, [...path, 'output'], reading);
      messages.push({ role: 'tool', content, toolCallId: call_id ?? undefined });
      break;
    }
    default:
      reading.leaveOutType(path, type);
  }
}

function isUnfinished({ type, status }: ResponsesItem): boolean {
  const isText = type == null || type === 'message' || type === 'reasoning';
  return isText && (status === 'in_progress' || status === 'incomplete');
}

export function readResponsesChat(body: ResponsesRequest, reading: Reading): Conversation {
  const state = SERVER_STATE.find((field) => body[field] != null);
  if (state) reading.leaveOut([state], 'refers to state on the server');
  if (body.truncation === 'auto') reading.giveUp(['truncation'], 'asks for a truncated prompt');
  const { input, instructions } = body;
  if (input == null) throw invalidField(['input'], 'is missing. Add it.');

  const messages: Message[] = [];
  if (instructions) messages.push({ role: 'system', content: reading.text(instructions, ['instructions']) });
  if (typeof input === 'string') messages.push({ role: 'user', content: reading.text(input, ['input']) });
  else for (const [index, item] of input.entries()) addItem(messages, item, ['input', index], reading);

  const continueFinalMessage = typeof input !== 'string' && isUnfinished(input.at(-1) ?? {});
  return {
    dialect: 'responses',
    messages,
    tools: body.tools?.length ? readResponsesTools(body.tools, reading) : null,
    kwargs: readKwargs(body.chat_template_kwargs, reading),
    processorKwargs: body.mm_processor_kwargs ?? undefined,
    mediaKwargs: body.media_io_kwargs ?? undefined,
    reasoningEffort: body.reasoning?.effort ?? undefined,
    addGenerationPrompt: !continueFinalMessage,
    continueFinalMessage,
    chatTemplate: body.chat_template_kwargs?.chat_template ?? undefined,
  };
}
