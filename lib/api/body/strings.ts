import { asDataView, Utf8Text } from '../../tokenizer';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/**
 * Not zero if one of four bytes is a control character, a quote or a backslash: only those borrow in a subtraction, as
 * flipping one bit puts the quote next to the control characters. Its lowest set bit is the top bit of the first.
 */
const escapedIn = (four: number) =>
  (((four ^ 0x02020202) - 0x21212121) | ((four ^ 0x5c5c5c5c) - 0x01010101)) & ~four & 0x80808080;

/** How many of the four bytes come before the first that `escapedIn` has found. */
const plainBytesOf = (found: number) => (31 - Math.clz32(found & (0 - found))) >> 3;

// Exported apart, so that their uses below are not compiled to property reads.
export { escapedIn, plainBytesOf };

/** What the byte after a backslash stands for, or zero. */
const UNESCAPED = new Uint8Array(256);
for (const letter of '"\\/bfnrt') UNESCAPED[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

const LONGEST_STRING = 96 * 1024;
/** The text is written this far before its source, so that a copy of four bytes never harms what is yet to be read. */
const LEAD = 4;
const scratch = Buffer.alloc(LEAD + LONGEST_STRING + 4);
/** For the loop's local names: see `id-digits.ts`. */
const fixed = { bytes: scratch, view: asDataView(scratch), unescaped: UNESCAPED };

/** Returns the text's length if the first bare quote is at `last`, and otherwise -1. */
function unescapeUpTo(last: number) {
  const { bytes, view, unescaped } = fixed;
  for (let from = LEAD + 1, to = 0; ;) {
    const four = view.getInt32(from, true);
    const found = escapedIn(four);
    view.setInt32(to, four, true);
    if (found === 0) {
      from = (from + 4) | 0;
      to = (to + 4) | 0;
      continue;
    }
    const plain = plainBytesOf(found);
    from = (from + plain) | 0;
    to = (to + plain) | 0;
    if (from === last) return to;
    const meant = unescaped[bytes[from + 1]];
    if (bytes[from] !== BACKSLASH || meant === 0 || from + 2 > last) return -1;
    bytes[to] = meant;
    from = (from + 2) | 0;
    to = (to + 1) | 0;
  }
}

/** Counts the texts that have been in `scratch`. */
let uses = 0;

function unescapeAll(json: Uint8Array) {
  uses++;
  scratch.set(json, LEAD);
  return unescapeUpTo(LEAD + json.length - 1);
}

/**
 * The text of a JSON string, which the caller must check to be UTF-8. For any other value, valid or not, and for one
 * with `\u`, it gives undefined.
 */
export function readString(json: Uint8Array): Utf8Text | undefined {
  const last = json.length - 1;
  if (last < 1 || last >= LONGEST_STRING || json[0] !== QUOTE || json[last] !== QUOTE) return undefined;
  const length = unescapeAll(json);
  if (length < 0) return undefined;
  const use = uses;
  // Another request seldom comes between this and the encoding, so the text needs no buffer of its own.
  return new Utf8Text(length, () => {
    if (uses !== use) unescapeAll(json);
    return scratch.subarray(0, length);
  });
}
