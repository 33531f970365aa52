import type { Conversation, Message } from '../chat';
import { partsOf } from '../chat/messages';
import { TokenizeError } from '../errors';
import type { Tokenizer } from '../tokenizer';
import type { Breakdown, Share, Stretch } from './inspection';
import { differingStretch, locateMessages, widen } from './locate';
import { Marker } from './marks';

const EXCERPT_LENGTH = 80;

/** A chat, and the prompt that it became. */
export interface Subject {
  conversation: Conversation;
  ids: Uint32Array;
  pictures: Stretch[];
  tokenizer: Tokenizer;
  /** Encodes a changed chat as this one was. */
  encode(conversation: Conversation): Promise<Uint32Array>;
}

const shorten = (text: string) => text.slice(0, EXCERPT_LENGTH).toWellFormed();

function excerptOf(message: Message) {
  const parts = partsOf(message).map((part) => (part.type === 'text' ? shorten(part.text) : `(${part.type})`));
  const calls = message.toolCalls?.map(({ name }) => `${name}(…)`) ?? [];
  return shorten([...parts, ...calls].join(' ').trim() || (message.reasoning ?? ''));
}

/** Undefined if the format refuses the changed chat, which is no fault of the request. */
const tryToEncode = ({ encode }: Subject, changed: Conversation) =>
  encode(changed).catch((error) => (error instanceof TokenizeError ? undefined : Promise.reject(error)));

/** The tools take what the prompt would lose without them, which includes the format's words about them. */
export async function toolsShare(subject: Subject): Promise<Share | undefined> {
  const { conversation, ids } = subject;
  const { tools, messages } = conversation;
  if (!tools?.length && !messages.some((message) => (message.tools ?? message.raw?.tools)?.length)) return undefined;
  const bareMessages = messages.map((one) => ({ ...one, tools: undefined, raw: { ...one.raw, tools: undefined } }));
  const bare = await tryToEncode(subject, { ...conversation, tools: null, messages: bareMessages });
  if (!bare) return undefined;
  const stretch = differingStretch(ids, bare);
  return {
    name: 'tools',
    tokens: Math.max(0, ids.length - bare.length),
    excerpt: shorten(tools?.map(({ name }) => name).join(', ') ?? ''),
    stretch: stretch.start < stretch.end ? stretch : undefined,
  };
}

/** The tokens of each message. Where one lies inside another, as a tool's result may, they count for the inner one. */
function countTokens(stretches: Map<number, Stretch>, messageCount: number, tokenCount: number) {
  const owners = new Int32Array(tokenCount).fill(-1);
  const inOrder = [...stretches].sort(([, one], [, other]) => one.start - other.start);
  for (const [message, { start, end }] of inOrder) owners.fill(message, start, end);
  const counts = new Uint32Array(messageCount);
  for (const owner of owners) if (owner >= 0) counts[owner]++;
  return counts;
}

/** Where a chat's tokens go. */
export async function breakDown(subject: Subject, tools: Share | undefined): Promise<Breakdown | undefined> {
  const { conversation, ids, pictures, tokenizer } = subject;
  const { messages } = conversation;
  const marker = new Marker();
  const markedIds = await tryToEncode(subject, marker.markAll(conversation));
  if (!markedIds) return undefined;
  const { stretches, isExact } = locateMessages(ids, markedIds, marker, tokenizer);
  const pictureOwners = messages.flatMap((message, index) =>
    partsOf(message).flatMap(({ type }) => (type === 'picture' ? index : [])),
  );
  for (const [index, picture] of pictures.entries()) widen(stretches, pictureOwners[index], picture);

  const counts = countTokens(stretches, messages.length, ids.length);
  const shares: Share[] = messages.map((message, index) => ({
    name: message.role,
    tokens: counts[index],
    excerpt: excerptOf(message),
    stretch: stretches.get(index),
  }));
  const rest = counts.reduce((left, count) => left - count, ids.length);
  const forTools = Math.min(rest, tools?.tokens ?? 0);
  if (tools) shares.splice(messages[0]?.role === 'system' ? 1 : 0, 0, { ...tools, tokens: forTools });
  shares.push({ name: 'template', tokens: rest - forTools });
  return { shares, isExact };
}
