import type { ResolvedToken } from './added-tokens';

/** Real control tokens are far shorter, and the search below is quadratic in a token's length. */
const LONGEST = 256;

/**
 * The special tokens before which any text may be cut, and its two parts encoded apart.
 *
 * Raw added tokens are found first, and what lies between them is encoded stretch by stretch. So a cut is safe if a token
 * is sure to be found right there: no other match can reach across it, and none that begins there takes the space before.
 */
export function findCutTokens(rawTokens: ResolvedToken[]): string[] {
  if (rawTokens.some(({ content }) => content.length > LONGEST)) return [];
  const candidates = rawTokens.filter(({ special, content }) => special && !/^[\s\x85]/.test(content));
  const leads = new Set(candidates.map(({ content }) => content[0]));
  const rivals = new Set(rawTokens.filter(({ lstrip }) => lstrip).map(({ content }) => content));
  for (const { content } of rawTokens)
    for (let at = 1; at < content.length; at++) if (leads.has(content[at])) rivals.add(content.slice(at));

  const starts = (text: string) => Array.from({ length: text.length }, (_, at) => text.slice(0, at + 1));
  const rivalStarts = new Set([...rivals].flatMap(starts));
  const isSafe = (token: string) => !rivalStarts.has(token) && !starts(token).some((start) => rivals.has(start));
  return candidates.map(({ content }) => content).filter(isSafe);
}
