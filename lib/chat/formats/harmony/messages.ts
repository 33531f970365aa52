// vLLM has two conversions to Harmony's messages: one for the Responses API, and one for all other chats.

import { dumps } from '../../../python/json-dumps';
import { invalidField } from '../../../refusals';
import type { Message, Part, ToolCall, TurnItem } from '../../conversation';
import { type HarmonyMessage, harmonyCall, harmonyResult, type ResponsesDetails } from '../../harmony-message';
import { isInstruction, partsOf } from '../../messages';
import { developerMessage } from './preamble';

/** vLLM reads each part's `text`, so pictures, thinking and refusals come to nothing. */
const textIn = (part: Part) => (part.type === 'text' && !part.thinking && !part.refusal ? part.text : undefined);
const textsOf = (parts: Part[]) => parts.map((part) => textIn(part) ?? '');

/** Undefined for a message without any text part. */
function joinedText(message: Message): string | undefined {
  if (typeof message.content === 'string') return message.content;
  const parts = partsOf(message);
  return parts.some((part) => textIn(part) !== undefined) ? textsOf(parts).join('') : undefined;
}

const said = (channel: string | null, texts: string[]): HarmonyMessage => ({ role: 'assistant', channel, texts });
const called = ({ name, arguments: sent }: ToolCall) =>
  harmonyCall(name, typeof sent === 'string' ? sent : dumps(sent));

/** A first message from the system or the developer goes beside the tools. */
export function takeInstructions(messages: Message[]) {
  const [first] = messages;
  return isInstruction(first) ? { instructions: joinedText(first), rest: messages.slice(1) } : { rest: messages };
}

function assistantTurn(message: Message): HarmonyMessage[] {
  const reasoning = message.reasoning ? [said('analysis', [message.reasoning])] : [];
  if (!message.toolCalls) {
    const texts = textsOf(partsOf(message));
    return texts[0] ? [...reasoning, said('final', texts)] : reasoning;
  }
  const remark = joinedText(message);
  return [...(remark ? [said('commentary', [remark])] : []), ...reasoning, ...message.toolCalls.map(called)];
}

export function chatMessages(messages: Message[]): HarmonyMessage[] {
  const names = new Map<string | undefined, string>();
  for (const { toolCalls = [] } of messages) for (const { id, name } of toolCalls) names.set(id, name);
  return messages.flatMap((message) => {
    const { role } = message;
    if (role === 'assistant') return assistantTurn(message);
    if (role === 'tool') return harmonyResult(names.get(message.toolCallId ?? '') ?? '', joinedText(message) ?? '');
    if (!isInstruction(message)) return { role, texts: textsOf(partsOf(message)) };
    const instructions = joinedText(message);
    return instructions === undefined ? [] : developerMessage(instructions);
  });
}

export function responsesMessages(messages: Message[], details: ResponsesDetails): HarmonyMessage[] {
  const names = new Map<string | undefined, string>();

  function fromItem(item: TurnItem): HarmonyMessage {
    if (item.type === 'message') return said('final', textsOf(item.parts));
    if (item.type === 'reasoning') return said(item.texts.length > 0 ? 'analysis' : null, [item.texts.join('\n')]);
    names.set(item.call.id, item.call.name);
    return called(item.call);
  }

  function result({ toolCallId, content }: Message): HarmonyMessage {
    const name = names.get(toolCallId) ?? (details.continuesStored ? '' : undefined);
    if (name === undefined) throw invalidField(['input'], 'holds an output without its call. Send the call before it.');
    if (typeof content === 'string') return harmonyResult(name, content);
    throw invalidField(['input'], 'holds an output in parts, which vLLM refuses for gpt-oss. Send it as one text.');
  }

  const turns = (details.hasEmptyInput ? [] : messages).flatMap((message) => {
    if (message.items) return message.items.map(fromItem);
    if (message.role === 'tool') return result(message);
    if (!isInstruction(message)) return { role: message.role, texts: textsOf(partsOf(message)) };
    const instructions = joinedText(message);
    return instructions ? developerMessage(instructions) : [];
  });
  return [...details.earlierMessages, ...turns];
}
