import { invalidRequest } from '../../../errors';
import type { Conversation, Message, Part, PicturePart, ToolCall } from '../../conversation';
import { systemFirst } from '../late-system';

export type Role = 'system' | 'user' | 'assistant' | 'tool';

export type Chunk = string | PicturePart | { type: 'thinking'; text: string; closed: boolean };

/** A message in Mistral's terms, or several with one role that have been joined. */
export interface Turn {
  role: Role;
  chunks: Chunk[];
  calls: ToolCall[];
  /** Of the call that a tool's result answers. */
  callId: string;
  name?: string;
}

const ROLES = new Map<string, Role>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
]);

export const PARAGRAPH = '\n\n';
const ID_LENGTH = 9;

/** `complaint` continues a sentence about the format. */
export const refusal = (complaint: string, param = 'messages') =>
  invalidRequest(`This model's chat format, Mistral's, ${complaint}.`, param);

function chunkOf(part: Part): Chunk {
  if (part.type === 'picture') return part;
  if (part.type === 'text' && part.thinking) return { type: 'thinking', text: part.text, closed: part.thinking.closed };
  if (part.type === 'text' && !part.aliased) return part.text;
  throw refusal('takes only content parts of the types text, thinking and image_url');
}

function chunksOf({ role, content, reasoning }: Message): Chunk[] {
  if (content === undefined && role !== 'assistant') throw refusal('needs content in all but assistant messages');
  const chunks = Array.isArray(content) ? content.map(chunkOf) : content ? [content] : [];
  if (reasoning === undefined) return chunks;
  if (chunks.some((chunk) => typeof chunk !== 'string')) throw refusal('takes reasoning or thinking parts, not both');
  return [{ type: 'thinking', text: reasoning, closed: true }, ...chunks];
}

/** vLLM keeps only the end of a call's id, except on the Responses API. */
export function readTurns({ messages, dialect }: Conversation): Turn[] {
  const shorten = (id: string) =>
    id.length > ID_LENGTH && dialect !== 'responses' ? [...id.slice(-2 * ID_LENGTH)].slice(-ID_LENGTH).join('') : id;
  return systemFirst({ messages, dialect }).map((message) => {
    const role = ROLES.get(message.role);
    if (!role) throw refusal(`takes only the roles ${[...ROLES.keys()].join(', ')}`);
    const calls = message.toolCalls?.map((call) => ({ ...call, id: shorten(call.id) })) ?? [];
    return { role, chunks: chunksOf(message), calls, callId: shorten(message.toolCallId ?? ''), name: message.name };
  });
}

/** Adds a message's chunks to those before it. Texts that meet become one, and empty ones go. */
function append(joined: Chunk[], chunks: Chunk[], withinMessage: string) {
  let separator = PARAGRAPH;
  for (const chunk of chunks) {
    if (chunk === '') continue;
    const last = joined.at(-1);
    if (typeof chunk === 'string' && typeof last === 'string') joined[joined.length - 1] = last + separator + chunk;
    else joined.push(chunk);
    separator = withinMessage;
  }
}

/** Joins neighbouring user turns, and neighbouring assistant turns. */
export function joinTurns(turns: Turn[], version: number): Turn[] {
  const joined: Turn[] = [];
  for (const turn of turns) {
    const continues = turn.role === joined.at(-1)?.role && (turn.role === 'user' || turn.role === 'assistant');
    if (!continues) joined.push({ ...turn, chunks: [], calls: [] });
    const last = joined[joined.length - 1];
    append(last.chunks, turn.chunks, version < 15 ? PARAGRAPH : '');
    for (const call of turn.calls) last.calls.push(call);
  }
  return joined;
}

/** Puts each run of tool results in the order of their calls. */
export function orderResults(turns: Turn[]): Turn[] {
  const ordered = [...turns];
  turns.forEach(({ calls }, at) => {
    if (calls.length < 2) return;
    let end = at + 1;
    while (turns[end]?.role === 'tool') end++;
    const places = new Map(calls.map(({ id }, place) => [id, place]));
    const placeOf = ({ callId }: Turn) => places.get(callId) ?? calls.length;
    const results = turns.slice(at + 1, end).sort((a, b) => placeOf(a) - placeOf(b));
    for (const [place, result] of results.entries()) ordered[at + 1 + place] = result;
  });
  return ordered;
}
