import { each, type Family } from '../family';
import type { Size } from '../size';

const MAX_SIDE = 4096;

/** Scales the longer side to `longest`. `settle` makes the other side whole. */
function scale({ width, height }: Size, longest: number, settle: (pixels: number) => number): Size {
  const ratio = width / height;
  const other = Math.max(settle(Math.floor(width >= height ? longest / ratio : longest * ratio)), 1);
  return width >= height ? { width: longest, height: other } : { width: other, height: longest };
}

function resize(size: Size, longest: number): Size {
  const scaled = scale(size, longest, (pixels) => pixels + (pixels % 2));
  return Math.max(scaled.width, scaled.height) > MAX_SIDE ? scale(scaled, MAX_SIDE, (pixels) => pixels) : scaled;
}

/** Idefics3 and SmolVLM: labelled tiles, and then the whole picture as one more. */
export const idefics3: Family = {
  inText: '<image>',
  // vLLM cuts the tiles by these but counts their tokens without them.
  unfollowed: ['images_kwargs'],
  open({ processor, image, kwargs, idOf }) {
    const repeat = kwargs.whole('image_seq_len', processor.whole('image_seq_len', 169));
    const longest = image.whole('size.longest_edge', 4 * 364);
    const side = image.whole('max_image_size.longest_edge', 364);
    const splits = image.flag('do_image_splitting', true);
    const tile = (label: string) => `<fake_token_around_image><${label}><image>`;
    const whole = `${tile('global-img')}<fake_token_around_image>`;
    return {
      marker: idOf('<image>'),
      layOut(size) {
        const { width, height } = resize(size, longest);
        const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
        if (!splits || columns * rows === 1) return { short: whole, repeat };
        const tiles = each(rows * columns, (ordinal) => {
          const column = ((ordinal - 1) % columns) + 1;
          return tile(`row_${Math.ceil(ordinal / columns)}_col_${column}`) + (column < columns ? '' : '\n');
        });
        return { short: `${tiles.join('')}\n${whole}`, repeat };
      },
    };
  },
};
