import { each, type Family } from '../family';
import type { Settings } from '../settings';
import type { Size } from '../size';

/** "Pan and scan" shows a long picture again in crops along its longer side. */
function countCrops({ width, height }: Size, settings: Settings): number {
  if (!settings.flag('do_pan_and_scan', false)) return 0;
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  if (long / short < settings.number('pan_and_scan_min_ratio_to_activate', 1.2)) return 0;
  const smallest = settings.whole('pan_and_scan_min_crop_size', 256);
  const wanted = Math.max(2, Math.min(Math.floor(long / smallest), Math.floor(long / short + 0.5)));
  const crops = Math.min(wanted, settings.whole('pan_and_scan_max_num_crops', 4));
  return Math.min(Math.ceil(long / crops), short) < smallest ? 0 : crops;
}

/** Gemma 3: as many tokens for every picture. */
export const gemma3: Family = {
  inText: '<start_of_image>',
  open({ processor, kwargs, tokens, idOf }) {
    const { boi_token: marker = '<start_of_image>', image_token: fill = '<image_soft_token>' } = tokens;
    const view = `\n\n${marker}${fill}${tokens.eoi_token ?? '<end_of_image>'}\n\n`;
    const repeat = processor.whole('image_seq_length', 256);
    const [one, two, three, four] = [1, 2, 3, 4].map((count) => idOf('\n'.repeat(count)));
    return {
      marker: idOf(marker),
      fill: idOf(fill),
      joins: [
        [one, two, three],
        [two, one, three],
        [two, two, four],
      ],
      layOut(size) {
        const crops = each(countCrops(size, kwargs), () => view).join(' ');
        const text = `Here is the original image ${view} and here are some crops to help you see better ${crops}`;
        return { short: crops ? text : view, repeat };
      },
    };
  },
};
