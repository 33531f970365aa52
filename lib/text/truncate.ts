import { characterStart, segmentsNear } from './breaks';
import { LOOKAHEAD, type Ruler } from './ruler';

/** A start that has this many tokens too many is not followed by one that fits. */
const HOPELESS = 8;

/**
 * The length of the longest start of a text that fits. Half a word can take more tokens than the whole, so a bisection
 * would stop short. This tries every character from the first token that has no room, on the last few tokens alone.
 */
export async function truncatedLength(whole: string, ruler: Ruler) {
  const { text, starts, reach } = await ruler.stretch(whole, 0);
  if (reach === text.length && (await ruler.fits(text))) return reach;

  const first = characterStart(text, reach);
  const tail = starts.find((start) => start >= first - LOOKAHEAD && start <= first) ?? first;
  const beforeTail = (await ruler.count(text.slice(0, first))) - (await ruler.count(text.slice(tail, first)));

  const likely = [first];
  for (const { index } of segmentsNear(text, first, 'grapheme', LOOKAHEAD)) {
    if (index <= first) continue;
    const excess = beforeTail + (await ruler.count(text.slice(tail, index))) - ruler.room;
    if (excess > HOPELESS) break;
    if (excess <= 0) likely.push(index);
  }
  let length = likely.pop() ?? first;
  while (length > 0 && !(await ruler.fits(text.slice(0, length))))
    length = likely.pop() ?? characterStart(text, length - 1);
  return length;
}
