import type { Budget } from '../budget';
import { invalidField, uncountable } from '../refusals';
import type { Encoded, ModelEngine } from '.';
import { IdRuns } from './runs';

/** How the server cuts a prompt that is too long. */
export interface Truncation {
  /** The top-level field that asks for it. */
  field: string;
  /** The most tokens to keep; -1 for as many as the model takes, less `room`. */
  tokens: number;
  room: number;
  /** The end that is cut off. */
  side: 'left' | 'right';
}

export function truncationLimit({ field, tokens, room }: Truncation, maxModelLen: number | null): number {
  if (maxModelLen === null) {
    if (tokens < 0) throw uncountable([field], "cuts the prompt to the model's unknown length");
    return tokens;
  }
  if (tokens > maxModelLen) throw invalidField([field], `must be at most the model's length, ${maxModelLen}.`);
  return tokens < 0 ? maxModelLen - room : tokens;
}

/** How many tokens the tokenizer adds before a text and after it. */
async function countAdded(engine: ModelEngine, budget: Budget) {
  const bare = (await engine.encode('a', { addSpecialTokens: false }, budget)).ids.toArray();
  const ids = (await engine.encode('a', { addSpecialTokens: true }, budget)).ids.toArray();
  const before = Math.max(ids.indexOf(bare[0]), 0);
  return { before, after: ids.length - bare.length - before };
}

/** The pictures' places once only the ids from `start` to `end` are left. vLLM refuses to cut a picture off. */
function movePictures({ pictures }: Encoded, start: number, end: number, field: string) {
  if (pictures?.some(({ offset, length }) => offset < start || offset + length > end)) {
    throw invalidField([field], 'would cut a picture out of the prompt. Keep more tokens, or send less.');
  }
  return pictures?.map((picture) => ({ ...picture, offset: picture.offset - start }));
}

/** Cuts as vLLM does: a text keeps the special tokens that were added to it, if they fit. */
export async function truncate(
  encoded: Encoded,
  truncation: Truncation,
  addSpecialTokens: boolean,
  engine: ModelEngine,
  budget: Budget,
): Promise<Encoded> {
  const { segments } = encoded;
  const limit = truncationLimit(truncation, engine.model.maxModelLen);
  if (encoded.ids.length <= limit) return encoded;
  const ids = encoded.ids.toArray();
  const isText = segments.length === 1 && 'text' in segments[0] && !encoded.pictures?.length;
  const added = isText && addSpecialTokens ? await countAdded(engine, budget) : undefined;
  const { before, after } = added && added.before + added.after <= limit ? added : { before: 0, after: 0 };
  const head = truncation.side === 'left' ? before : limit - after;
  const kept = ids.slice(0, limit);
  kept.set(ids.subarray(ids.length - limit + head), head);
  const start = truncation.side === 'left' ? ids.length - limit : 0;
  return { ...encoded, ids: IdRuns.of(kept), pictures: movePictures(encoded, start, start + limit, truncation.field) };
}
