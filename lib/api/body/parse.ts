import { isUtf8 } from 'node:buffer';
import type { Budget } from '../../budget';
import { invalidRequest, TokenizeError } from '../../errors';
import { isRecord } from '../../options';
import { decodeUtf8 } from '../../tokenizer';
import { ITEM, Item, keptItem } from './items';
import type { Outline, Span } from './outline';

/** Nobody may change any of it: other requests share its items. */
export interface ParsedBody {
  value: Record<string, unknown>;
  /** The items of the lists that were parsed one by one. */
  lists: Map<string, Item[]>;
}

/** Bytes of a body, and the JSON that is parsed in their place. */
export interface Gap {
  start: number;
  end: number;
  filler: string;
}

/** Below this, one parse is faster than one for each item, and reuse saves little. */
const LARGE_BYTES = 8 * 1024;
/** Parsing, checking and reading one array, object or string. */
const VALUE_STEPS = 8;

export const parseError = (message: string) => new TokenizeError('json_parse_error', message);

export function parseText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The rest of the engine's message can quote the prompt.
    const position = /at position \d+/.exec((error as Error).message);
    throw parseError(`The request body is not valid JSON${position ? ` ${position[0]}` : ''}. Send one JSON object.`);
  }
}

export function parse(bytes: Buffer, outline: Outline, budget: Budget, gap?: Gap): ParsedBody {
  if (!isUtf8(bytes)) throw parseError('The request body cannot be read as UTF-8. Send JSON encoded as UTF-8.');
  try {
    return parseInParts(bytes, outline, budget, gap);
  } catch (error) {
    // Only a parse of the whole tells where the fault is.
    if ((error as Error).name === 'SyntaxError') parseText(bytes.toString());
    throw error;
  }
}

/** The items are valid JSON and so is the body without them exactly if the whole is, since only commas part them. */
function parseInParts(body: Buffer, outline: Outline, budget: Budget, gap?: Gap): ParsedBody {
  const lists: [string, Span[]][] = [];
  if (body.length >= LARGE_BYTES)
    for (const [name, { items }] of outline.members) if (items?.length) lists.push([name, items]);

  let looseBytes = body.length;
  let steps = VALUE_STEPS * outline.values;
  const lookups = lists.map(([, spans]) =>
    spans.map(({ start, end, values }) => {
      const lookup = budget.history?.look(ITEM, { body, start, end, values });
      looseBytes -= end - start;
      // New text counts for its encoding too, so that a job that will be heavy stops before it has parsed anything.
      if (!lookup) steps += (end - start) >> 1;
      else if ('keep' in lookup) steps += (end - start) >> 4;
      else steps -= (VALUE_STEPS - 2) * values;
      return lookup;
    }),
  );
  budget.spend(steps + looseBytes);

  const gaps = lists.map(([, spans]) => ({ start: spans[0].start, end: spans[spans.length - 1].end, filler: '' }));
  const value = JSON.parse(textWithout(body, gap ? [gap, ...gaps] : gaps));
  if (!isRecord(value)) throw invalidRequest('The request body must be a JSON object.');

  const parsed: ParsedBody = { value, lists: new Map() };
  for (const [list, [name, spans]] of lists.entries()) {
    const items = spans.map(({ start, end }, index) => {
      const lookup = lookups[list][index];
      if (lookup && 'found' in lookup) return lookup.found;
      const item = new Item(body, start, end, JSON.parse(body.toString('utf8', start, end)));
      if (!lookup) return item;
      const kept = keptItem(item, budget.history);
      lookup.keep(kept);
      return kept;
    });
    parsed.lists.set(name, items);
    value[name] = items.map((item) => item.value);
  }
  return parsed;
}

function textWithout(body: Buffer, gaps: Gap[]) {
  if (gaps.length === 0) return decodeUtf8(body);
  const parts: Uint8Array[] = [];
  let from = 0;
  for (const { start, end, filler } of gaps.sort((first, second) => first.start - second.start)) {
    parts.push(body.subarray(from, start), Buffer.from(filler));
    from = end;
  }
  return decodeUtf8(Buffer.concat([...parts, body.subarray(from)]));
}
