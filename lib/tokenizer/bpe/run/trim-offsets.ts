import type { Offsets } from '../../tokenizer';

/** White space, and the byte-level spelling of a space. */
const SPACE = /[\p{White_Space}Ġ]/u;

/** Takes a token's outer spaces out of its offsets, as the ByteLevel and RoBERTa post-processors do. */
export function trimOffsets(offsets: Offsets, spellingOf: (index: number) => string, keepsFirstSpace: boolean) {
  for (let index = 0; 2 * index < offsets.length; index++) {
    const spelling = spellingOf(index);
    let leading = 0;
    let trailing = 0;
    while (SPACE.test(spelling.charAt(leading))) leading++;
    while (SPACE.test(spelling.charAt(spelling.length - 1 - trailing))) trailing++;

    const end = offsets[2 * index + 1];
    if (keepsFirstSpace && leading === 1 && (index === 0 || offsets[2 * index] === 0)) leading = 0;
    const start = Math.min(offsets[2 * index] + leading, end);
    offsets[2 * index] = start;
    if (end >= trailing) offsets[2 * index + 1] = Math.max(end - trailing, start);
  }
}
