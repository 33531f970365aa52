// Sorts of chat on which servers are known to disagree. A model can be set to refuse them, so that its server is asked.
import type { Budget } from '../budget';
import { TokenizeError } from '../errors';
import { Float } from '../python/data';
import type { Conversation, Message, TurnItem } from './conversation';
import { BILLING_HEADER, isInstruction, isSystem, isText, partsOf } from './messages';

/** Python writes these with an exponent, or keeps more digits than a 64-bit integer has. */
const isRare = (number: number) => number !== 0 && (Math.abs(number) < 1e-4 || Math.abs(number) >= 1e16);
const RARE_IN_JSON = /[:,[]\s*-?(\d{17}|0\.0000|\d{1,16}(\.\d+)?[eE]|NaN|Infinity)/;

function holdsRareNumber(value: unknown, budget: Budget): boolean {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'bigint' || (typeof value === 'number' && isRare(value));
  if (value instanceof Float) return isRare(value.value);
  const members = value instanceof Map ? [...value.values()] : Object.values(value);
  budget.spend(members.length);
  return members.some((member) => holdsRareNumber(member, budget));
}

function callsWithRareNumber({ toolCalls }: Message, budget: Budget) {
  return toolCalls?.some(({ arguments: sent }) => {
    if (typeof sent !== 'string') return holdsRareNumber(sent, budget);
    budget.spend(sent.length >> 4);
    return RARE_IN_JSON.test(sent);
  });
}

/** Languages disagree on whether these are white space. */
const isSeparator = (code: number) => (code >= 0x1c && code <= 0x1f) || code === 0x85;

function endsInSeparator(text = '') {
  const trimmed = text.trim();
  return isSeparator(trimmed.charCodeAt(0)) || isSeparator(trimmed.charCodeAt(trimmed.length - 1));
}

const hasSeparator = ({ content }: Message) =>
  Array.isArray(content)
    ? content.some((part) => part.type === 'text' && endsInSeparator(part.text))
    : endsInSeparator(content);

const hasLaterInstruction = ({ messages }: Conversation) => messages.findLastIndex(isInstruction) > 0;
const hasDeveloper = ({ messages }: Conversation) => messages.some(({ role }) => role === 'developer');
const isAnswered = ({ messages, addGenerationPrompt }: Conversation) =>
  !addGenerationPrompt || messages.at(-1)?.role === 'assistant';
const isAnthropic = ({ dialect }: Conversation) => dialect === 'anthropic';

/** One text, in an answer or in reasoning, is all that vLLM's two servers read alike. */
function isOneText(item: TurnItem) {
  if (item.type === 'call') return true;
  if (item.type === 'reasoning') return item.texts.length <= 1;
  return item.parts.length === 1 && item.parts[0].type === 'text' && !item.parts[0].refusal;
}

const isRareResponsesMessage = (message: Message) =>
  message.items
    ? !message.items.every(isOneText) || !(message.content || message.reasoning || message.toolCalls)
    : isSystem(message) && partsOf(message).some((part) => isText(part) && part.text.startsWith(BILLING_HEADER));

const TRAITS = {
  chats: () => true,
  'a later system message': (chat) => !isAnthropic(chat) && hasLaterInstruction(chat),
  'a later developer message': (chat) => hasLaterInstruction(chat) && hasDeveloper(chat),
  'a later Anthropic system message': (chat) => isAnthropic(chat) && hasLaterInstruction(chat),
  'a final answer': (chat) => !isAnthropic(chat) && isAnswered(chat),
  'a final Anthropic answer': (chat) => isAnthropic(chat) && isAnswered(chat),
  'a rare Responses item': ({ dialect, messages }) => dialect === 'responses' && messages.some(isRareResponsesMessage),
  'a rare number': ({ messages, tools }, budget) =>
    holdsRareNumber(tools, budget) || messages.some((message) => callsWithRareNumber(message, budget)),
  'a separator character': ({ messages }) => messages.some(hasSeparator),
  'tools in kwargs': ({ kwargs }) => kwargs?.has('tools') ?? false,
} satisfies Record<string, (conversation: Conversation, budget: Budget) => boolean>;

export type Trait = keyof typeof TRAITS;

/** For each sort of chat that is refused, why. */
export type Unproven = Partial<Record<Trait, string>>;

export function refuseUnproven(conversation: Conversation, unproven: Unproven, budget: Budget) {
  for (const [trait, reason] of Object.entries(unproven))
    if (TRAITS[trait as Trait](conversation, budget)) throw new TokenizeError('unsupported_content', reason);
}
