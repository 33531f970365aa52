/** V8 hashes a longer string by its length alone, so a lookup in a Map may compare it with every key. */
export const LONGEST_HASHED_STRING = 16_383;
/** V8 makes no shorter string a slice or a link. */
const SHORTEST_LINKED = 13;

/**
 * The same text as one flat string of its own. A slice would keep its whole parent alive, and a string that was built with
 * `+` is hundreds of links. V8 has to copy a joined string before it can slice it.
 */
export const ownCopy = (text: string) => (text.length < SHORTEST_LINKED ? text : ` ${text}`.slice(1));
