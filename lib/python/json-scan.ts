const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const COMMA = 0x2c;

export const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
export const opensString = (code: number) => code === QUOTE;

/** 1 for `[` and `{`, -1 for `]` and `}`, else 0. */
export function depthChange(code: number): number {
  if (code === 0x5b || code === 0x7b) return 1;
  return code === 0x5d || code === 0x7d ? -1 : 0;
}

/** The index of the quote that closes the string at `open`, or the text's length. */
export function closingQuote(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function countUpTo(most: number, bracket: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(bracket); at >= 0 && count < most; at = text.indexOf(bracket, at + 1)) count++;
  return count;
}

export function isDeeperThan(maxDepth: number, text: string): boolean {
  // Most bodies have too few brackets to be deep, which a native search tells ten times faster than a scan.
  if (countUpTo(maxDepth + 1, '[', text) + countUpTo(maxDepth + 1, '{', text) <= maxDepth) return false;
  let depth = 0;
  for (let at = 0; at < text.length && depth <= maxDepth; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else depth += depthChange(code);
  }
  return depth > maxDepth;
}

function keyOf(source: string): string {
  try {
    return JSON.parse(source);
  } catch {
    return '';
  }
}

/**
 * The source of each member of a JSON object; anything, for other text. Most of a chat is inside strings, which this skips with `indexOf`
 * where a parser would decode them.
 */
export function memberSources(text: string): Map<string, string> {
  const sources = new Map<string, string>();
  let depth = 0;
  let keyStart = 0;
  let colon = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      if (colon === 0) keyStart = at;
      at = closingQuote(text, at);
      continue;
    }
    depth += depthChange(code);
    if (depth === 1 && code === COLON) colon = at;
    else if (colon > 0 && (depth === 0 || (depth === 1 && code === COMMA))) {
      sources.set(keyOf(text.slice(keyStart, colon)), text.slice(colon + 1, at));
      colon = 0;
    }
  }
  return sources;
}
