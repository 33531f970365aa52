/** V8 hashes a longer string by its length alone, so a lookup in a Map may compare it with every key. */
export const LONGEST_HASHED_STRING = 16_383;
/** V8 makes no shorter string a slice or a link. */
const SHORTEST_LINKED = 13;
/** Enough for a template's names, and for the words that it writes for each message. */
const LONGEST_INTERNED = 64;

/**
 * The same text as one flat string of its own. A slice would keep its whole parent alive, and a string that was built with
 * `+` is hundreds of links. Comparing either takes a slow path.
 */
export function ownCopy(text: string) {
  if (text.length < SHORTEST_LINKED) return text;
  // V8 has one string for all equal keys, so they compare at a glance. It has to copy a joined string before it can slice it.
  return text.length <= LONGEST_INTERNED ? Object.keys({ __proto__: null, [text]: 0 })[0] : ` ${text}`.slice(1);
}
