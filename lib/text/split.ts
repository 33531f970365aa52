import { bestBreak, characterStart, segmentsNear } from './breaks';
import { type Ruler, type Stretch, tooFewTokens } from './ruler';

/**
 * The start and the end of each chunk in turn. A token's offsets only suggest a cut: text can encode differently by
 * itself, so every chunk is measured again. Each part of the text is read a few times, however long the whole is.
 */
export async function splitText(text: string, overlap: number, ruler: Ruler) {
  const bounds: number[] = [];
  let start = 0;
  let covered = 0;
  while (covered < text.length) {
    const stretch = await ruler.stretch(text, start);
    const length = await chunkLength(stretch, covered - start, ruler);
    if (length > 0) {
      covered = start + length;
      bounds.push(start, covered);
      start += overlap > 0 && covered < text.length ? await overlapStart(stretch, length, overlap, ruler) : length;
    } else if (start < covered) {
      // The overlap left no room for anything new.
      start = covered;
    } else throw tooFewTokens(ruler.maxTokens, `the character at index ${start}`);
  }
  return bounds;
}

/** 0 if nothing beyond the first `repeated` characters fits. */
async function chunkLength({ text, reach }: Stretch, repeated: number, ruler: Ruler) {
  if (reach === text.length && (await ruler.fits(text))) return reach;
  // One character more, since its tokens may be fewer at the end of a text.
  for (let limit = Math.min(Math.max(reach, repeated + 2), text.length - 1); limit > repeated;) {
    const cut = bestBreak(text, repeated, limit);
    // A character that has no room beside the overlap may fit whole without it.
    if (cut === repeated || (repeated > 0 && characterStart(text, cut) !== cut)) break;
    if (await ruler.fits(text.slice(0, cut))) return cut;
    limit = cut - 1;
  }
  return 0;
}

/** Where the longest end of a chunk begins that has at most `overlap` tokens: at a word, if one begins there. */
async function overlapStart({ text, starts }: Stretch, length: number, overlap: number, ruler: Ruler) {
  const chunk = text.slice(0, length);
  const tokens = starts.findLastIndex((start) => start < length) + 1;
  // Never the whole chunk, or the next would start at the same place.
  const earliest = Math.max(1, starts[Math.max(0, tokens - overlap)] ?? length);
  for (const granularity of ['word', 'grapheme'] as const) {
    for (const { index, isWordLike } of segmentsNear(chunk, earliest, granularity))
      if (index >= earliest && isWordLike !== false && (await ruler.count(chunk.slice(index))) <= overlap) return index;
  }
  return length;
}
