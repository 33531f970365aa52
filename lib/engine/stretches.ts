import { crc32 } from 'node:zlib';
import type { Kind } from '../history/history';
import type { TokenSegment } from '../tokenizer';
import { anyOf } from '../tokenizer/any-of';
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
/** Any few of the cut tokens will do, and a pattern of thousands is slow. Those with a number are mostly unused. */
const MOST_TOKENS = 64;

/** A part that is longer than this is searched for places to cut. */
const LONG_PART = 8 * 1024;

/** Cuts prompts by their own content, so that a change to an early turn leaves the later stretches as they were. */
export class Cutter {
  private readonly anywhere: RegExp;
  private readonly atStart: RegExp;

  constructor(
    cutTokens: string[],
    private readonly modelId: string,
  ) {
    const used = cutTokens.filter((token) => !/\d/.test(token)).slice(0, MOST_TOKENS);
    const pattern = used.length > 0 ? anyOf(used) : '[]';
    this.anywhere = new RegExp(pattern, 'g');
    this.atStart = new RegExp(`^(?:${pattern})`);
  }

  stretchesOf(prompt: readonly TokenSegment[]) {
    const stretches: Stretch[] = [];
    const { modelId } = this;
    let stretch: Stretch = { modelId, segments: [], length: 0 };
    for (const segment of prompt) {
      if ('id' in segment) {
        stretch.segments.push(segment);
        continue;
      }
      const { parsesSpecial, literal } = segment;
      for (const text of parsesSpecial && !literal ? this.cut(segment.parts ?? [segment.text]) : [segment.text]) {
        stretch.segments.push({ text, parsesSpecial, literal });
        stretch.length += text.length;
        if (stretch.length < SHORTEST) continue;
        stretches.push(stretch);
        stretch = { modelId, segments: [], length: 0 };
      }
    }
    if (stretch.segments.length > 0) stretches.push(stretch);
    return stretches;
  }

  /** Most templates begin a turn with a write of its own, so most cuts are found without a search. */
  private cut(parts: readonly string[]) {
    const texts: string[] = [];
    let text = '';
    for (const part of parts) {
      if (text.length >= SHORTEST && this.atStart.test(part)) {
        this.search(text, texts);
        text = part;
      } else text += part;
    }
    this.search(text, texts);
    return texts;
  }

  private search(text: string, texts: string[]) {
    if (text.length <= LONG_PART) return void texts.push(text);
    for (let start = 0, end = 0; start < text.length; start = end) {
      this.anywhere.lastIndex = start + SHORTEST;
      end = this.anywhere.exec(text)?.index ?? text.length;
      texts.push(text.slice(start, end));
    }
  }
}

function isSame(kept: TokenSegment, sent: TokenSegment) {
  if ('id' in kept) return 'id' in sent && kept.id === sent.id;
  return (
    'text' in sent &&
    kept.parsesSpecial === sent.parsesSpecial &&
    kept.literal === sent.literal &&
    kept.text === sent.text
  );
}

export const STRETCH: Kind<Stretch, { stretch: Stretch; run: Run }> = {
  fingerprint: ({ modelId, segments }) =>
    segments.reduce(
      (hash, segment) => crc32('id' in segment ? String(segment.id) : segment.text, hash),
      crc32(modelId),
    ),
  isMadeFrom: ({ stretch }, { modelId, segments }) =>
    stretch.modelId === modelId &&
    stretch.segments.length === segments.length &&
    stretch.segments.every((segment, at) => isSame(segment, segments[at])),
  // Up to two bytes a character, and up to eleven for an id with its digits.
  bytesFor: ({ length, segments }, kept) =>
    2 * length + 100 * segments.length + 11 * (kept?.run.ids.length ?? length / 4),
};
