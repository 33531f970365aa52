import type { Tokenizer } from '../tokenizer';
import type { Stretch } from './inspection';
import type { Marker } from './marks';

/** The stretch of `one` that is left between the start and the end that it shares with `other`. */
export function differingStretch(one: ArrayLike<unknown>, other: ArrayLike<unknown>): Stretch {
  const shorter = Math.min(one.length, other.length);
  let start = 0;
  while (start < shorter && one[start] === other[start]) start++;
  let tail = 0;
  while (start + tail < shorter && one[one.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  return { start, end: one.length - tail };
}

/** Turns a place in one text into that place in another. Where they differ, it can only go by proportion. */
function aligner(from: string, to: string) {
  if (from === to) return (at: number) => at;
  const { start, end } = differingStretch(from, to);
  const growth = to.length - from.length;
  return (at: number) => {
    if (at <= start) return at;
    return at + (at >= end ? growth : Math.round((growth * (at - start)) / (end - start)));
  };
}

/** Tokens as one text of their pieces. Unlike offsets, that covers control ids and pictures too. */
function spell(ids: Uint32Array, tokenizer: Pick<Tokenizer, 'piece'>) {
  const known = new Map([...new Set(ids)].map((id) => [id, tokenizer.piece(id) ?? '']));
  return Array.from(ids, (id) => known.get(id) as string);
}

/** For each character of the joined pieces, the token that it is in. */
function tokensByCharacter(pieces: string[], length: number) {
  const tokens = new Uint32Array(length);
  let at = 0;
  for (const [token, piece] of pieces.entries()) for (let left = piece.length; left > 0; left--) tokens[at++] = token;
  return tokens;
}

/** Widens the stretch of a message so that it holds another. */
export function widen(stretches: Map<number, Stretch>, message: number, { start, end }: Stretch) {
  const known = stretches.get(message) ?? { start, end };
  stretches.set(message, { start: Math.min(start, known.start), end: Math.max(end, known.end) });
}

/** The tokens of each message, from its first mark to its last, by the message's index. */
export function locateMessages(
  ids: Uint32Array,
  markedIds: Uint32Array,
  marker: Marker,
  tokenizer: Pick<Tokenizer, 'piece'>,
) {
  const pieces = spell(ids, tokenizer);
  const prompt = pieces.join('');
  const { text, places } = marker.remove(spell(markedIds, tokenizer).join(''));
  const align = aligner(text, prompt);
  const characters = new Map<number, Stretch>();
  for (const [{ message, before, after }, at] of places) {
    const [start, end] = [Math.max(0, align(at) - before), Math.min(prompt.length, align(at) + after)];
    widen(characters, message, { start, end });
  }

  const tokenAt = tokensByCharacter(pieces, prompt.length);
  const stretches = new Map<number, Stretch>();
  for (const [message, { start, end }] of characters)
    if (start < end) stretches.set(message, { start: tokenAt[start], end: tokenAt[end - 1] + 1 });
  return { stretches, isExact: text === prompt };
}
