import type { Budget } from '../../budget';
import { type Path, uncountable } from '../../refusals';
import { BadPicture } from '../bad-picture';
import { Base64File } from './base64-file';
import { CONTAINERS } from './containers';
import { isTurned } from './orientation';

export interface Picture {
  source: string;
  form: 'url' | 'base64';
  path: Path;
}

export interface Size {
  width: number;
  height: number;
}

/** vLLM's limit, and Pillow's. */
const MAX_PIXELS = 178_956_970;

/** How AVIF, BMP, TIFF and a few rarer formats begin. vLLM opens those too. */
const OTHER_FORMATS = /^(....ftypavi|BM|II[*+]|MM.[*+]|....jP |P[1-6f]\s|qoif|8BPS|DDS )/s;

function base64Of({ source, form, path }: Picture): string {
  if (form === 'base64') return source;
  if (!/^data:/i.test(source)) throw uncountable(path, 'is a picture at a URL');
  const start = source.indexOf(',') + 1;
  if (source.endsWith(';base64,', start)) return source.slice(start);
  throw new BadPicture('has a data: URL without ";base64,"');
}

function sizeIn(header: Buffer): Size {
  // Loaded on first use: it is an ES module, which a host's Jest cannot require unless it is told how.
  const { imageMeta }: typeof import('image-meta') = require('image-meta');
  try {
    const { width = 0, height = 0 } = imageMeta(header);
    return { width, height };
  } catch {
    throw new BadPicture('has a damaged header');
  }
}

/** The size at which vLLM hands the picture to the model's processor. Nothing is fetched or opened. */
export function measure(picture: Picture, budget: Budget): Size {
  const file = new Base64File(base64Of(picture), budget);
  const start = file.latin1(0, Math.min(file.length, 12));
  const walk = CONTAINERS.find(([signature]) => signature.test(start))?.[1];
  if (!walk && OTHER_FORMATS.test(start)) throw uncountable(picture.path, 'is not a PNG, JPEG, WebP or GIF picture');
  if (!walk) throw new BadPicture('is not a PNG, JPEG, WebP or GIF file');

  const contents = walk(file, budget);
  const stated = sizeIn(contents.header);
  const width = Math.max(stated.width, contents.least?.width ?? 0);
  const height = Math.max(stated.height, contents.least?.height ?? 0);
  if (width * height === 0 || width * height > MAX_PIXELS)
    throw new BadPicture(`has ${width} by ${height} pixels, where 1 to ${MAX_PIXELS} in all are allowed`);
  return isTurned(contents) ? { width: height, height: width } : { width, height };
}
