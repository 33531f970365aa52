// For changing one part of a JSON text, and leaving the rest as it was written.
import { closingQuote, depthChange, opensString } from '../python/json-scan';

export interface Span {
  start: number;
  end: number;
}

const COMMA = 0x2c;
const COLON = 0x3a;

/** Where each child of the valid array or object at `open` is, blanks included. An object's keys and values alternate. */
export function childSpans(text: string, open: number) {
  const spans: Span[] = [];
  for (let at = open + 1, start = at, depth = 1; depth > 0 && at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (opensString(code)) at = closingQuote(text, at);
    depth += depthChange(code);
    if (depth === 0 || (depth === 1 && (code === COMMA || code === COLON))) {
      spans.push({ start, end: at });
      start = at + 1;
    }
  }
  return spans;
}

/** Where the value of a top-level member is, without blanks. Of two with one name the last counts, as in every parser. */
export function memberSpan(text: string, name: string): Span | undefined {
  const spans = childSpans(text, text.indexOf('{'));
  const key = spans.findLastIndex(({ start, end }, at) => at % 2 === 0 && JSON.parse(text.slice(start, end)) === name);
  if (key < 0) return undefined;
  const { start, end } = spans[key + 1];
  const source = text.slice(start, end);
  return { start: end - source.trimStart().length, end: start + source.trimEnd().length };
}
