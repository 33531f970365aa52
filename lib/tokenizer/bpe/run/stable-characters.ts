import { characterSize, codePointOf } from '../utf8';

const [UNKNOWN, STABLE, UNSTABLE] = [0, 1, 2];
/** For each character below U+10000, filled in when it first comes. */
const verdicts = new Uint8Array(0x10000);
/** All of those that NFC may move, or join to the one before: marks, and Korean's vowels and final consonants. */
const MAY_JOIN = /\p{M}|[\u1160-\u11ff]/u;
const NOT_ASCII = 0x80808080 | 0;
/** It gives up after reading this many characters singly, and one more for each 32 bytes: `normalize` is then faster. */
const SLOW_ROUNDS = 64;

function judge(codePoint: number) {
  const character = String.fromCharCode(codePoint);
  verdicts[codePoint] = !MAY_JOIN.test(character) && character.normalize('NFC') === character ? STABLE : UNSTABLE;
}

/**
 * True only if NFC leaves each character of a text as it is, whatever its neighbours. Asking `String.normalize` takes a
 * string, and five times as long for English with a few curly quotes.
 */
export function hasOnlyStableCharacters(view: DataView, start: number, end: number) {
  end |= 0;
  for (let at = start | 0, left = SLOW_ROUNDS + ((end - start) >> 5); at < end;) {
    const four = view.getInt32(at, true);
    if (((four | view.getInt32((at + 4) | 0, true)) & NOT_ASCII) === 0) {
      at = (at + 8) | 0;
      continue;
    }
    const codePoint = codePointOf(four);
    if (codePoint > 0xffff || left-- === 0) return false;
    if (verdicts[codePoint] === UNKNOWN) judge(codePoint);
    if (verdicts[codePoint] === UNSTABLE) return false;
    at = (at + characterSize(four)) | 0;
  }
  return true;
}
