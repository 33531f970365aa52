import type { Encoding } from '../tokenizer';
import type { Join } from './family';

/** The ids of one picture, and the one among them whose places its embeddings take. */
export interface Expansion {
  ids: Uint32Array;
  fill: number;
}

/** Where one picture is among a prompt's ids. */
export interface PictureRange extends Expansion {
  offset: number;
  length: number;
}

export interface Spliced extends Encoding {
  pictures: PictureRange[];
}

/** Puts each picture's ids in place of the marker at `places`. They all get the marker's place in the text. */
export function splice({ ids, offsets }: Encoding, places: number[], pictures: Expansion[]): Spliced {
  const length = pictures.reduce((sum, picture) => sum + picture.ids.length - 1, ids.length);
  const out: Spliced = { ids: new Uint32Array(length), offsets: offsets && new Uint32Array(2 * length), pictures: [] };
  let from = 0;
  let to = 0;
  function copyUpTo(end: number) {
    out.ids.set(ids.subarray(from, end), to);
    if (offsets) out.offsets?.set(offsets.subarray(2 * from, 2 * end), 2 * to);
    to += end - from;
    from = end + 1;
  }

  for (const [index, { ids: picture, fill }] of pictures.entries()) {
    copyUpTo(places[index]);
    out.ids.set(picture, to);
    if (offsets && out.offsets)
      for (let at = 0; at < 2 * picture.length; at++) out.offsets[2 * to + at] = offsets[2 * places[index] + (at & 1)];
    out.pictures.push({ offset: to, length: picture.length, ids: picture, fill });
    to += picture.length;
  }
  copyUpTo(ids.length);
  return out;
}

/** Joins every such pair, in place. As in vLLM, a picture's range moves with its first id but keeps its length. */
export function join({ ids, offsets, pictures }: Spliced, [left, right, joined]: Join): Spliced {
  let to = 0;
  let next = 0;
  for (let from = 0; from < ids.length; from++, to++) {
    const first = from;
    if (ids[from] === left && ids[from + 1] === right) ids[++from] = joined;
    ids[to] = ids[from];
    if (offsets) {
      offsets[2 * to] = offsets[2 * first];
      offsets[2 * to + 1] = offsets[2 * from + 1];
    }
    while (next < pictures.length && pictures[next].offset <= from) pictures[next++].offset = to;
  }
  return { ids: ids.subarray(0, to), offsets: offsets?.subarray(0, 2 * to), pictures };
}
