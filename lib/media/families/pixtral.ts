import { BadPicture } from '../bad-picture';
import { each, type Family, type Placeholders, round, type Sources } from '../family';

interface Grid {
  marker: number;
  /** Pixels along a cell, and at most along the picture. */
  side: number;
  longest: number;
  toPixels(exact: number): number;
}

/** A token for each cell, row by row. */
function inRows({ marker, side, longest, toPixels }: Grid, idOf: Sources['idOf']): Placeholders {
  const [rowEnd, end] = [idOf('[IMG_BREAK]'), idOf('[IMG_END]')];
  return {
    marker,
    layOut({ width, height }) {
      const shrink = Math.max(width / longest, height / longest, 1);
      const [columns, rows] = [width, height].map((pixels) => Math.ceil(toPixels(pixels / shrink) / side));
      if (columns * rows === 0) throw new BadPicture('is too narrow to be scaled down');
      return { short: each(rows, (row) => [marker, row < rows ? rowEnd : end]).flat(), repeat: columns };
    },
  };
}

const inTransformers = (inText: string | null, usualMarker: number, usualMerge: number): Family => ({
  inText,
  open({ model, image, idOf }) {
    const marker = model.whole(['image_token_id', 'image_token_index'], usualMarker);
    const side = model.whole('vision_config.patch_size', 16) * model.whole('spatial_merge_size', usualMerge);
    return inRows({ marker, side, longest: image.whole('size.longest_edge', 1024), toPixels: Math.floor }, idOf);
  },
});

/** In Hugging Face's format, Pixtral is a kind of LLaVA. */
export const pixtral = inTransformers('<image>', 32_000, 1);
export const mistral3 = inTransformers(null, 10, 2);

/** Either of them in Mistral's own format, which rounds otherwise. */
export const mistral: Family = {
  inText: null,
  modelIn: (tokenizer) => tokenizer.mistral?.image,
  open({ model, idOf }) {
    const [side, longest] = [model.whole('patchSize', 16), model.whole('maxSize', 1024)];
    return inRows({ marker: idOf('[IMG]'), side, longest, toPixels: (exact) => Math.max(round(exact), 1) }, idOf);
  },
};
