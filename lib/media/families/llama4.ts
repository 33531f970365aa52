import { each, type Family, round } from '../family';
import type { Size } from '../size';

const MAX_TILES = 128;

/** The grid of tiles that the picture fits with the least scaling up, or else the least scaling down. */
function bestGrid({ width, height }: Size, side: number, most: number, fillsCanvas: boolean) {
  // PyTorch divides by a number in 32 bits, and ties depend on that.
  const scaleTo = (tiles: number, pixels: number) => Math.fround((tiles * side) / Math.fround(pixels));
  const grids = [];
  for (let rows = 1; rows <= most; rows++) {
    for (let columns = 1; rows * columns <= most; columns++)
      grids.push({ rows, columns, scale: Math.min(scaleTo(rows, height), scaleTo(columns, width)) });
  }
  const scales = grids.map(({ scale }) => scale);
  const largest = Math.max(...scales);
  const best = fillsCanvas || largest < 1 ? largest : Math.min(...scales.filter((scale) => scale >= 1));
  return grids.filter(({ scale }) => scale === best).sort((a, b) => a.rows * a.columns - b.rows * b.columns)[0];
}

/** Llama 4: tiles, and then the whole picture as one more. */
export const llama4: Family = {
  inText: '<|image|>',
  open({ model, image, idOf }) {
    const side = model.whole('vision_config.image_size', 448);
    const patches = Math.floor(side / model.whole('vision_config.patch_size', 14)) ** 2;
    const repeat = Math.floor(patches / round(1 / model.number('vision_config.pixel_shuffle_ratio', 0.5) ** 2));
    const most = image.whole('max_patches', 16, MAX_TILES);
    const fillsCanvas = image.flag('resize_to_max_canvas', false);
    return {
      marker: idOf('<|image|>'),
      fill: idOf('<|patch|>'),
      layOut(size) {
        const { rows, columns } = bestGrid(size, side, most, fillsCanvas);
        const row = `${each(columns, () => '<|patch|>').join('<|tile_x_separator|>')}<|tile_y_separator|>`;
        const tiles = rows * columns > 1 ? row.repeat(rows) : '';
        return { short: `<|image_start|>${tiles}<|image|><|patch|><|image_end|>`, repeat };
      },
    };
  },
};
