import type { Message, Part, ToolCall, TurnItem } from '../../chat';
import { partsOf } from '../../chat/messages';
import { Derivation } from '../../history/derive';
import { invalidField, type Path } from '../../refusals';
import { readContent } from '../chat/content';
import { readMessage } from '../chat/message';
import type { Reading } from '../reading';
import type * as Sent from '../types.generated';
import { readSearchCall, readSearchOutput, unansweredSearches } from './tool-search';
import { qualifiedName } from './tools';

const readMessages = new Derivation<Message>();
const readAnswers = new Derivation<Part[]>();
const readCalls = new Derivation<ToolCall>();

/** An assistant's turn arrives as several items. Each joins the turn before it, unless its place there is taken. */
function joinTurn(messages: Message[], item: TurnItem, place?: 'content' | 'reasoning'): Message {
  const last = messages.at(-1);
  if (last?.items && (!place || last[place] === undefined)) {
    last.items.push(item);
    return last;
  }
  const turn = { role: 'assistant', items: [item] };
  messages.push(turn);
  return turn;
}

function addCall(messages: Message[], call: ToolCall, name = call.name): void {
  const turn = joinTurn(messages, { type: 'call', call: { ...call, name } });
  turn.toolCalls ??= [];
  turn.toolCalls.push(call);
}

function addMessage(messages: Message[], sent: Sent.ChatMessage, index: number, reading: Reading): void {
  const path = ['input', index];
  const { role } = sent;
  if (role === 'assistant') {
    const read = () => partsOf({ role, content: readContent(sent.content, [...path, 'content'], reading) });
    const parts = reading.once(readAnswers, sent, index, read);
    // A template sees only the first part of what an assistant said.
    joinTurn(messages, { type: 'message', parts }, 'content').content = parts[0]?.type === 'text' ? parts[0].text : '';
  } else if (role !== undefined)
    messages.push(reading.once(readMessages, sent, index, () => readMessage(sent, path, reading)));
  else if ('id' in sent) reading.leaveOut(path, 'refers to a stored item');
  else throw invalidField([...path, 'role'], 'is missing. Add it.');
}

function addReasoning(messages: Message[], sent: Sent.ResponsesReasoning): void {
  const texts = (sent.content ?? []).map(({ text }) => text);
  joinTurn(messages, { type: 'reasoning', texts }, 'reasoning').reasoning = texts[0] ?? sent.summary?.[0]?.text ?? '';
}

function readCall(call: Sent.ResponsesItem & Sent.ResponsesCall, path: Path): ToolCall {
  const args = call.type === 'custom_tool_call' ? { input: call.input ?? '' } : (call.arguments ?? '');
  const name = qualifiedName(call.namespace, call.name);
  return { id: call.call_id, name, arguments: args, path: [...path, 'arguments'] };
}

function readOutput({ output, call_id }: Sent.ResponsesCallOutput, path: Path, reading: Reading): Message {
  return { role: 'tool', content: readContent(output, [...path, 'output'], reading), toolCallId: call_id ?? undefined };
}

/** Another agent's words count as the user's. Its texts run together, and its "encrypted" part is plain text. */
function readAgentMessage({ content }: Sent.ResponsesAgentMessage, path: Path, reading: Reading): Message {
  const sent = content.map((part) =>
    part.encrypted_content !== undefined ? { type: 'input_text', text: part.encrypted_content } : part,
  );
  const parts: Part[] = [];
  for (const part of readContent(sent, [...path, 'content'], reading) as Part[]) {
    const last = parts.at(-1);
    if (part.type !== 'text') parts.push(part);
    else if (last?.type === 'text') last.text += part.text;
    else parts.push({ type: 'text', text: part.text, aliased: true });
  }
  return { role: 'user', content: parts };
}

export function readItems(items: Sent.ResponsesItem[], reading: Reading): Message[] {
  const messages: Message[] = [];
  const unanswered = unansweredSearches(items);
  for (const [index, item] of items.entries()) {
    const path = ['input', index];
    const type = item.type ?? 'message';
    switch (type) {
      case 'message':
        addMessage(messages, item as Sent.ChatMessage, index, reading);
        break;
      case 'agent_message': {
        const sent = item as Sent.ResponsesAgentMessage;
        messages.push(reading.once(readMessages, item, index, () => readAgentMessage(sent, path, reading)));
        break;
      }
      case 'reasoning':
        addReasoning(messages, item as Sent.ResponsesReasoning);
        break;
      case 'function_call':
      case 'custom_tool_call': {
        const sent = item as Sent.ResponsesCall;
        const call = reading.once(readCalls, item, index, () => readCall(sent, path));
        addCall(messages, call, sent.name);
        break;
      }
      case 'function_call_output':
      case 'custom_tool_call_output': {
        const sent = item as Sent.ResponsesCallOutput;
        messages.push(reading.once(readMessages, item, index, () => readOutput(sent, path, reading)));
        break;
      }
      case 'tool_search_call':
        addCall(messages, readSearchCall(item, path, reading));
        break;
      case 'tool_search_output':
        messages.push(readSearchOutput(item, path, reading, unanswered));
        break;
      case 'additional_tools':
        break;
      default:
        reading.leaveOutType(path, type);
    }
  }
  return messages;
}
