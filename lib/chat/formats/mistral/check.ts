// What `mistral_common` and vLLM refuse before they write a chat.
import type { Conversation } from '../../conversation';
import { isText, partsOf } from '../../messages';
import { type Chunk, type Role, refusal, type Turn } from './turns';

const FOLLOWERS: Record<Role, Role[]> = {
  system: ['system', 'user', 'assistant'],
  user: ['system', 'user', 'assistant'],
  assistant: ['user', 'assistant', 'tool'],
  tool: ['user', 'assistant', 'tool'],
};

function checkName(name: string, param?: string) {
  if (!/^[\w-]{1,64}$/.test(name)) throw refusal('needs function names of 1 to 64 letters, digits, _ and -', param);
}

function checkId(id: string, version: number) {
  if (version < 13 && !/^[a-zA-Z\d]{9}$/.test(id)) throw refusal('needs tool call ids that end in 9 letters or digits');
  if (id === '' || id === 'null') throw refusal('needs an id for every tool call and result');
}

function mayHold(role: Role, chunk: Chunk, version: number) {
  if (typeof chunk === 'string') return true;
  if (chunk.type === 'picture') return role === 'user' || (role === 'tool' && version >= 15);
  return version >= 13 && (role === 'assistant' || (role === 'system' && version < 15));
}

function checkTurn({ role, chunks, calls, callId, name }: Turn, version: number) {
  const misplaced = chunks.find((chunk) => !mayHold(role, chunk, version));
  if (typeof misplaced === 'object') throw refusal(`has no place for ${misplaced.type} in ${role} messages`);
  for (const call of calls) {
    checkId(call.id, version);
    checkName(call.name);
  }
  if (role === 'tool') {
    checkId(callId, version);
    if (name !== undefined) checkName(name);
  }
  if (role === 'assistant' && version < 7) checkAssistant({ chunks, calls }, version);
}

export function checkAssistant({ chunks, calls }: Pick<Turn, 'chunks' | 'calls'>, version: number) {
  if (chunks.length === 0 && calls.length === 0) throw refusal('needs content or tool calls in an assistant message');
  if (version < 7 && chunks.length > 0 && calls.length > 0) {
    throw refusal('takes content or tool calls in an assistant message, not both');
  }
}

/** Calls must be answered before the assistant speaks again: by id from v11, and before that by number. */
function checkResults(turns: Turn[], version: number) {
  let open = new Set<string>();
  let owed = 0;
  // The library overlooks the first message.
  for (const { role, calls, callId } of turns.slice(1)) {
    if (role === 'tool') {
      owed--;
      if (version >= 11 && !open.delete(callId)) throw refusal('needs each tool result to answer an open call');
    } else if (role === 'assistant') {
      if (owed !== 0) throw refusal('needs as many tool results as calls before the next assistant message');
      owed = calls.length;
      open = new Set(calls.map(({ id }) => id));
      if (version >= 11 && open.size < owed) throw refusal('needs distinct ids for the tool calls of one message');
    }
  }
}

function checkOrder(turns: Turn[], { continueFinalMessage }: Conversation) {
  const last = turns.at(-1)?.role;
  if (turns.length < 2 && last !== 'user' && last !== 'system') throw refusal('needs a user or system message');
  if ((last === 'assistant') !== continueFinalMessage) {
    throw refusal('takes an assistant message last only with continue_final_message, which needs one');
  }
  for (let at = 1; at < turns.length; at++) {
    const [before, role] = [turns[at - 1].role, turns[at].role];
    if (!FOLLOWERS[before].includes(role)) throw refusal(`takes no ${role} message after one of the role ${before}`);
  }
}

export function checkChat(conversation: Conversation, turns: Turn[], version: number) {
  const { dialect, isTokenizeCall, kwargs, chatTemplate, tools } = conversation;
  // vLLM's /tokenize lets these pass, but fails on tool calls.
  const isLenient = dialect === 'responses' || (isTokenizeCall && turns.every(({ calls }) => calls.length === 0));
  if (!isLenient && (kwargs || chatTemplate !== undefined)) {
    throw refusal('has no template, so it takes no chat_template or chat_template_kwargs', 'chat_template');
  }
  if (dialect === 'responses' && conversation.messages.some((message) => !partsOf(message).every(isText))) {
    throw refusal('takes no pictures on the Responses API', 'input');
  }
  checkOrder(turns, conversation);
  checkResults(turns, version);
  for (const turn of turns) checkTurn(turn, version);
  for (const { name } of tools ?? []) checkName(name, 'tools');
}
