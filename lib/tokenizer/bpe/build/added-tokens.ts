import type { AddedToken } from '../../definition';
import { requires } from '../../unsupported';
import { toNfc } from '../nfc';
import { META_SPACE, type Pipeline } from '../tables/pipeline';
import type { Pieces } from './pieces';

export interface ResolvedToken extends AddedToken {
  id: number;
  /** The content after the normalizer, which is what the Rust library matches and decodes. */
  piece: string;
  /** The piece as it stands in our buffers. */
  pattern: string;
}

/** The Rust library ignores the ids in the file: a token takes its id from the vocabulary, or else the next one. */
export function resolveAddedTokens(tokens: AddedToken[], pieces: Pieces, pipeline: Pipeline) {
  requires(new Set(tokens.map(({ content }) => content)).size === tokens.length, 'distinct added tokens');
  // An rstrip token can swallow the start of the next match, which the Rust library then emits as well.
  const overlaps = tokens.some(({ rstrip }) => rstrip) && tokens.some(({ content }) => /^[\s\x85]/.test(content));
  requires(!overlaps, 'added tokens that cannot overlap');

  let nextId = pieces.count;
  return tokens.map((token): ResolvedToken => {
    requires(token.content && token.single_word === false, 'added tokens that match anywhere');
    const known = pieces.idOf(token.content);
    const id = known >= 0 ? known : nextId++;
    if (token.normalized) checkNormalized(token, pipeline);
    const getsSpace = token.normalized && !token.verbatim && pipeline.prependsSpace;
    const spelled = (space: string) => (getsSpace ? space : '') + token.content;
    return { ...token, id, piece: spelled(META_SPACE), pattern: spelled(' ') };
  });
}

function checkNormalized({ content, lstrip, rstrip }: AddedToken, { byteLevel, nfc }: Pipeline) {
  requires(!nfc || toNfc(content) === content, 'added tokens in NFC');
  // Our buffers do not tell a space from its respelling, so these tokens must not either.
  const ignoresSpaces = !lstrip && !rstrip && !/[ ▁]/.test(content) && [...content].length > 1;
  requires(byteLevel || ignoresSpaces, 'normalized added tokens that ignore spaces');
}
