import type { Offsets } from '../../tokenizer';
import type { BpeTables } from '../tables';
import { isContinuation } from '../utf8';

/**
 * The offsets of tokens that spell their text byte for byte, as nearly all do. Undefined where a stage changed the
 * text or moves offsets: only the general engine keeps track of that.
 */
export function plainOffsets(tables: BpeTables, text: string, ids: Uint32Array, hasSpecialTokens: boolean) {
  const { prefixIds, suffixIds, nfc, movesOffsets, prependsSpace, ensuresSpace } = tables.pipeline;
  // NFC takes marks apart from their letter and back, which shifts offsets even where the text stays the same.
  if (movesOffsets || prependsSpace || ensuresSpace !== 'never' || (nfc && /\p{M}/u.test(text))) return undefined;

  const { bytes, offsets: tokenOffsets } = tables.vocabulary;
  const source = Buffer.from(text);
  const offsets: Offsets = new Uint32Array(2 * ids.length);
  const last = ids.length - (hasSpecialTokens ? suffixIds.length : 0);
  let at = 0;
  let characters = 0;
  for (let index = hasSpecialTokens ? prefixIds.length : 0; index < last; index++) {
    // A token that holds part of a character covers all of it.
    offsets[2 * index] = isContinuation(source[at]) ? characters - 1 : characters;
    for (let from = tokenOffsets[ids[index]]; from < tokenOffsets[ids[index] + 1]; from++) {
      if (bytes[from] !== source[at++]) return undefined;
      if (!isContinuation(bytes[from])) characters++;
    }
    offsets[2 * index + 1] = characters;
  }
  return at === source.length ? offsets : undefined;
}
