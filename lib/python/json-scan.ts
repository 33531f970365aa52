const QUOTE = 0x22;
const BACKSLASH = 0x5c;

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
