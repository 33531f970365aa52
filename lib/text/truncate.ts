import { characterStart, segmentsOf } from './breaks';
import type { Ruler } from './ruler';

/** How many tokens before a cut it takes to tell how the text encodes at the cut. */
const CONTEXT_TOKENS = 16;
/** A start that has this many tokens too many is not followed by one that fits. */
const HOPELESS = 8;
const MOST_TRIED = 128;

/**
 * The length of the longest start of a text that fits. Half a word can take more tokens than the whole, so a bisection
 * would stop short. This tries every character near the first token that has no room, on the last few tokens alone.
 */
export async function truncatedLength(whole: string, ruler: Ruler) {
  const { text, starts, reach } = await ruler.stretch(whole, 0);
  if (reach === text.length && (await ruler.fits(text))) return reach;

  const near = characterStart(text, Math.max(0, reach - MOST_TRIED, starts[ruler.room - CONTEXT_TOKENS] ?? 0));
  const tail = text.slice(near, reach + MOST_TRIED);
  const from = characterStart(text, reach) - near;
  const roomForTail =
    ruler.room - (await ruler.count(text.slice(0, near + from))) + (await ruler.count(tail.slice(0, from)));

  const likely: number[] = [];
  for (const { index } of segmentsOf(tail, 'grapheme')) {
    const excess = index < from ? 0 : (await ruler.count(tail.slice(0, index))) - roomForTail;
    if (excess > HOPELESS) break;
    if (excess <= 0) likely.push(near + index);
  }
  let length = likely.pop() ?? near;
  while (length > 0 && !(await ruler.fits(text.slice(0, length))))
    length = likely.pop() ?? characterStart(text, length - 1);
  return length;
}
