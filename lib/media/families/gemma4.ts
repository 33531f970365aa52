import { rule } from '../../options';
import { BadPicture } from '../bad-picture';
import { type Family, wholeCells } from '../family';
import type { Size } from '../size';

const BUDGETS = [70, 140, 280, 560, 1120];
const BUDGET = rule(`one of ${BUDGETS.join(', ')}`, (value) => BUDGETS.includes(value as number));

/** The picture is scaled, up or down, to as many whole cells as the budget holds. */
function cellsAfterResize({ width, height }: Size, side: number, most: number): number {
  const scale = Math.sqrt((most * side ** 2) / (width * height));
  const cells = Math.floor((scale * width) / side) * Math.floor((scale * height) / side);
  // A very long picture keeps one row of cells.
  return cells || Math.min(Math.floor(Math.max(width, height) / Math.min(width, height)), most);
}

/** Gemma 4: a token for each cell, between two marks. */
export const gemma4: Family = {
  inText: '<|image|>',
  open({ model, image, kwargs, tokens, idOf }) {
    const marker = idOf(tokens.image_token ?? '<|image|>');
    const short = [model.whole('boi_token_id', 255_999), marker, model.whole('eoi_token_id', 258_882)];
    const side = model.whole('vision_config.patch_size', 16) * model.whole('vision_config.pooling_kernel_size', 3);
    const usual = model.whole(['vision_config.num_soft_tokens', 'vision_config.default_output_length'], 280);
    const most = kwargs.read('max_soft_tokens', BUDGET, usual);
    const resizes = image.flag('do_resize', true);
    return {
      marker,
      layOut(size) {
        const repeat = resizes ? cellsAfterResize(size, side, most) : wholeCells(size, side);
        if (repeat > most) throw new BadPicture(`is not resized, and needs more than ${most} tokens`);
        return { short, repeat };
      },
    };
  },
};
