import { BadPicture } from '../bad-picture';
import { type Family, round, wholeCells } from '../family';
import type { Size } from '../size';

const MAX_RATIO = 200;

/** The picture is scaled to whole cells, with an area between two bounds. */
function cellsAfterResize({ width, height }: Size, side: number, least: number, most: number): number {
  if (Math.max(width, height) / Math.min(width, height) > MAX_RATIO)
    throw new BadPicture(`has one side more than ${MAX_RATIO} times the other`);
  const cellsBy = (cellsAlong: (pixels: number) => number) => cellsAlong(width) * cellsAlong(height);
  const nearest = cellsBy((pixels) => round(pixels / side));
  if (nearest * side ** 2 > most) {
    const shrink = Math.sqrt((width * height) / most);
    return cellsBy((pixels) => Math.max(1, Math.floor(pixels / shrink / side)));
  }
  if (nearest * side ** 2 >= least) return nearest;
  const grow = Math.sqrt(least / (width * height));
  return cellsBy((pixels) => Math.ceil((pixels * grow) / side));
}

/** A token for each cell. With `prefersPixels`, a kwarg such as `max_pixels` wins even over a stronger `size`. */
const qwenVl = (prefersPixels: boolean): Family => ({
  inText: '<|vision_start|><|image_pad|><|vision_end|>',
  unfollowed: ['merge_size'],
  open({ image, kwargs, tokens, idOf }) {
    function bound(pixels: string, edge: string, usual: number) {
      const strongest = image.number([pixels, `size.${edge}`], usual);
      return prefersPixels ? kwargs.number(pixels, strongest) : strongest;
    }

    const marker = idOf(tokens.image_token ?? '<|image_pad|>');
    const side = image.whole('patch_size', 14) * image.whole('merge_size', 2);
    const least = bound('min_pixels', 'shortest_edge', 56 * 56);
    const most = bound('max_pixels', 'longest_edge', 28 * 28 * 1280);
    const resizes = image.flag('do_resize', true);
    return {
      marker,
      layOut: (size) => ({
        short: [marker],
        repeat: resizes ? cellsAfterResize(size, side, least, most) : wholeCells(size, side),
      }),
    };
  },
});

export const qwen2Vl = qwenVl(true);
export const qwen3Vl = qwenVl(false);
