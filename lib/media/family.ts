import type { Tokenizer } from '../tokenizer';
import { BadPicture } from './bad-picture';
import type { Settings, Values } from './settings';
import type { Size } from './size';

/** One picture in short, as ids or as text to encode: each `fill` token in it stands for `repeat` of them. */
export interface Layout {
  short: number[] | string;
  repeat: number;
}

export interface Sources {
  /** config.json. */
  model: Settings;
  /** processor_config.json. */
  processor: Settings;
  /** The image processor's settings, under `mm_processor_kwargs`. */
  image: Settings;
  /** Only `mm_processor_kwargs`. */
  kwargs: Settings;
  /** The tokenizer's special tokens by name. */
  tokens: Readonly<Record<string, string | undefined>>;
  /** Throws if the tokenizer lacks the token. */
  idOf(piece: string): number;
}

export type Join = [left: number, right: number, joined: number];

/** How one model turns pictures into ids. */
export interface Placeholders {
  /** The token that a chat template writes for a picture. */
  marker: number;
  /** The token whose places the picture's embeddings take. By default the marker. */
  fill?: number;
  /** What vLLM joins afterwards, in turn, wherever in the prompt the two meet. */
  joins?: Join[];
  layOut(size: Size): Layout;
}

export interface Family {
  /** What vLLM puts in the text for a picture, where a template takes content as a string. */
  inText: string | null;
  /** Kwargs that would change the ids, and that `open` does not follow. */
  unfollowed?: string[];
  /** What stands in for config.json, if the tokenizer's file does. Undefined for a model that takes no pictures. */
  modelIn?(tokenizer: Tokenizer): Values | undefined;
  open(sources: Sources): Placeholders;
}

/** No model takes so many tiles or rows, and settings from a request must not make us list millions. */
const MAX_ITEMS = 4096;

/** The items for 1 to `count`, in turn. */
export function each<Item>(count: number, item: (ordinal: number) => Item): Item[] {
  if (count > MAX_ITEMS) throw new BadPicture(`these settings cut into more than ${MAX_ITEMS} pieces`);
  return Array.from({ length: count }, (_, index) => item(index + 1));
}

/** Python's `round`, which takes a half to the even side. */
export const round = (value: number) => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

/** The cells of a picture that the processor does not resize. */
export function wholeCells({ width, height }: Size, side: number): number {
  if (width % side === 0 && height % side === 0) return (width / side) * (height / side);
  throw new BadPicture(`is not resized, and whose sides are not multiples of ${side}`);
}
