import { asDataView } from '../tokenizer';
import * as strings from './body/strings';

// A local copy can be inlined; an imported name is a property read.
const { escapedIn, plainBytesOf } = strings;

export const BYTES_AT_ONCE = 8192;
const ESCAPE_SIZE = 8;
const QUOTES = 0x22222222;

/** For each ASCII character: how JSON writes it, and in the last byte the length of that. */
const escapes = Buffer.alloc(128 * ESCAPE_SIZE);
for (let ascii = 0, at = 0; ascii < 128; ascii++, at += ESCAPE_SIZE)
  escapes[at + ESCAPE_SIZE - 1] = escapes.write(JSON.stringify(String.fromCharCode(ascii)).slice(1, -1), at);

const block = new Uint8Array(BYTES_AT_ONCE + 4);
const written = new Uint8Array(ESCAPE_SIZE * BYTES_AT_ONCE);
/** For the loop's local names: see `id-digits.ts`. */
const fixed = { source: new DataView(block.buffer), target: new DataView(written.buffer), table: asDataView(escapes) };

/** Returns the count of bytes written. */
function escapeBlock(end: number) {
  const { source, target, table } = fixed;
  // They stop the loop, which then needs no other test for the end.
  source.setInt32(end, QUOTES);
  for (let from = 0, to = 0; ;) {
    const four = source.getInt32(from, true);
    const found = escapedIn(four);
    target.setInt32(to, four, true);
    if (found === 0) {
      from = (from + 4) | 0;
      to = (to + 4) | 0;
      continue;
    }
    from = (from + plainBytesOf(found)) | 0;
    to = (to + plainBytesOf(found)) | 0;
    if (from === end) return to;
    const entry = source.getUint8(from) << 3;
    const back = table.getInt32(entry + 4, true);
    target.setInt32(to, table.getInt32(entry, true), true);
    target.setInt32((to + 4) | 0, back, true);
    from = (from + 1) | 0;
    to = (to + (back >> 24)) | 0;
  }
}

/** Up to BYTES_AT_ONCE bytes of UTF-8 as they stand in a JSON string. The next call overwrites the result. */
export function escaped(text: Uint8Array) {
  block.set(text);
  return written.subarray(0, escapeBlock(text.length));
}
