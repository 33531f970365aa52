import { type Strings, stringsWithRoom, type VocabularyLists } from '../spec';

function stringsOf(texts: string[]): Strings {
  const strings = stringsWithRoom(texts.reduce((sum, text) => sum + 3 * text.length, 0));
  let end = 0;
  for (const text of texts) {
    end += strings.bytes.write(text, end);
    strings.offsets.push(end);
  }
  return strings;
}

/**
 * For files that rank their pieces and list no merges: any two of `ranked` that spell a third are a merge, with the
 * rank of that third. `pieces` is the whole vocabulary, by id.
 */
export function listsOf(pieces: string[], ranked: string[]): VocabularyLists {
  const mergeable = new Set(ranked);
  const sides: string[] = [];
  for (const piece of ranked) {
    for (let at = 1; at < piece.length; at++) {
      const left = piece.slice(0, at);
      if (mergeable.has(left) && mergeable.has(piece.slice(at))) sides.push(left, piece.slice(at));
    }
  }
  return { pieces: stringsOf(pieces), ids: pieces.map((_, id) => id), merges: stringsOf(sides) };
}
