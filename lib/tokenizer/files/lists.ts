import { Pieces } from '../bpe/build/pieces';
import { isContinuation, viewOf } from '../bpe/utf8';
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

const listOf = (texts: string[]) => ({ pieces: stringsOf(texts), ids: texts.map((_, id) => id) });

/**
 * For files that rank their pieces and list no merges: any two of `ranked` that spell a third are a merge, with the
 * rank of that third. `pieces` is the whole vocabulary, by id.
 */
export function listsOf(pieces: string[], ranked: string[]): VocabularyLists {
  const { bytes, offsets, index, count } = new Pieces({ ...listOf(ranked), merges: stringsWithRoom(0) });
  const { view } = viewOf(bytes);
  const found: number[] = [];
  let size = 0;
  for (let rank = 0; rank < count; rank++) {
    const start = offsets[rank];
    const end = offsets[rank + 1];
    for (let seam = start + 1; seam < end; seam++) {
      if (isContinuation(bytes[seam]) || index.find(view, start, seam) < 0 || index.find(view, seam, end) < 0) continue;
      found.push(start, seam, end);
      size += end - start;
    }
  }

  const merges = stringsWithRoom(size);
  for (let at = 0, written = 0; at < found.length; at += 3) {
    merges.offsets.push(written + found[at + 1] - found[at]);
    for (let byte = found[at]; byte < found[at + 2]; byte++) merges.bytes[written++] = bytes[byte];
    merges.offsets.push(written);
  }
  return { ...listOf(pieces), merges };
}
