import { type Kind, mix } from '../history/history';
import type { TokenSegment } from '../tokenizer';
import type { Run } from './runs';

/** Consecutive segments of a prompt, which have the same ids wherever they stand. */
export interface Stretch {
  modelId: string;
  segments: TokenSegment[];
  /** Its characters. */
  length: number;
}

/** A shorter stretch is encoded faster than it is looked up. */
const SHORTEST = 256;
const SAMPLES = 24;
/** Any few of the cut tokens will do, and a pattern of thousands is slow. Those with a number are mostly unused. */
const MOST_TOKENS = 64;

/** Finds the places before which a text may be cut. */
export function cutPattern(tokens: string[]) {
  const used = tokens.filter((token) => !/\d/.test(token)).slice(0, MOST_TOKENS);
  return new RegExp(used.map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|') || '[]', 'g');
}

/** Cuts a prompt by its own content, so that a change to an early turn leaves the later stretches as they were. */
export function* stretchesOf(prompt: readonly TokenSegment[], modelId: string, cuts: RegExp): Generator<Stretch> {
  let stretch: Stretch = { modelId, segments: [], length: 0 };
  for (const segment of prompt) {
    if ('id' in segment) {
      stretch.segments.push(segment);
      continue;
    }
    const { text, parsesSpecial } = segment;
    for (let start = 0, end = 0; start < text.length; start = end) {
      cuts.lastIndex = start + SHORTEST;
      end = (parsesSpecial && cuts.exec(text)?.index) || text.length;
      stretch.segments.push({ text: text.slice(start, end), parsesSpecial });
      stretch.length += end - start;
      if (stretch.length < SHORTEST) continue;
      yield stretch;
      stretch = { modelId, segments: [], length: 0 };
    }
  }
  yield stretch;
}

function isSame(kept: TokenSegment, sent: TokenSegment) {
  if ('id' in kept) return 'id' in sent && kept.id === sent.id;
  return 'text' in sent && kept.parsesSpecial === sent.parsesSpecial && kept.text === sent.text;
}

export const STRETCH: Kind<Stretch, { stretch: Stretch; run: Run }> = {
  fingerprint({ modelId, segments, length }) {
    let hash = length;
    for (let at = 0; at < 4; at++) hash = mix(hash, modelId.charCodeAt(at));
    for (const segment of segments) {
      if ('id' in segment) hash = mix(hash, segment.id);
      else hash = sample(segment.text, hash);
    }
    return hash;
  },
  isMadeFrom: ({ stretch }, { modelId, segments }) =>
    stretch.modelId === modelId &&
    stretch.segments.length === segments.length &&
    stretch.segments.every((segment, at) => isSame(segment, segments[at])),
  // Up to two bytes a character, and up to eleven for an id with its digits.
  bytesFor: ({ length, segments }, kept) =>
    2 * length + 100 * segments.length + 11 * (kept?.run.ids.length ?? length / 4),
};

/** A turn's head and tail are read whole, and the rest is sampled. */
function sample(text: string, seed: number) {
  const stride = 1 + ((text.length / SAMPLES) | 0);
  const tail = text.length - 2 * SAMPLES;
  let hash = seed;
  for (let at = 0; at < text.length; at = at < 2 * SAMPLES || at >= tail ? at + 1 : Math.min(at + stride, tail))
    hash = mix(hash, text.charCodeAt(at));
  return hash;
}
