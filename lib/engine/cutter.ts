import type { TokenSegment } from '../tokenizer';
import { anyOf } from '../tokenizer/any-of';
import { markOf, Stretch } from './stretches';

/** Any few of the cut tokens will do, and a pattern of thousands is slow. Those with a number are mostly unused. */
const MOST_TOKENS = 64;
/** A template's own words, which hold most cut tokens, are no longer than this. */
const SHORT_PART = 64;
/** A longer part is mostly a message's text, which seldom holds a cut. It is searched only after this much without one. */
const LONG_STRETCH = 8 * 1024;
/** Or if it is this much of the prompt, as when a template joins all turns before it writes them. */
const LARGE_SHARE = 1 / 4;

/** Cuts prompts by their own content, so that a change to an early turn leaves the later stretches as they were. */
export class Cutter {
  private readonly anywhere: RegExp;
  private readonly atStart: RegExp;

  constructor(
    cutTokens: string[],
    private readonly modelId: string,
    /** No stretch but the last has fewer characters. */
    private readonly shortest: number,
  ) {
    const used = cutTokens.filter((token) => !/\d/.test(token)).slice(0, MOST_TOKENS);
    const pattern = used.length > 0 ? anyOf(used) : '[]';
    this.anywhere = new RegExp(pattern, 'g');
    this.atStart = new RegExp(`^(?:${pattern})`);
  }

  /** `length` is that of the whole prompt. */
  stretchesOf(prompt: readonly TokenSegment[], length: number) {
    const largePart = Math.max(LONG_STRETCH, LARGE_SHARE * length);
    const stretches: Stretch[] = [];
    let stretch = this.begin(stretches);
    for (const segment of prompt) {
      if (stretch.length >= this.shortest) stretch = this.begin(stretches);
      if ('id' in segment) {
        stretch.parts.push(segment.id);
        continue;
      }
      const mark = markOf(segment);
      const mayCut = segment.parsesSpecial && !segment.literal;
      stretch.parts.push(mark);
      for (const part of segment.parts ?? [segment.text]) {
        if (mayCut) stretch = this.addInStretches(part, part.length > largePart, mark, stretches);
        else addText(stretch, part);
      }
    }
    return stretches;
  }

  /** Adds a part to the last stretch, and begins another at each of its cuts. Returns the one that is last then. */
  private addInStretches(part: string, isLarge: boolean, mark: number, stretches: Stretch[]) {
    let stretch = stretches[stretches.length - 1];
    for (let at = this.firstCut(part, isLarge, stretch.length); at >= 0; at = this.firstCut(part, isLarge, 0)) {
      if (at > 0) addText(stretch, part.slice(0, at));
      part = part.slice(at);
      stretch = this.begin(stretches);
      stretch.parts.push(mark);
    }
    addText(stretch, part);
    return stretch;
  }

  private begin(stretches: Stretch[]) {
    const stretch = new Stretch(this.modelId);
    stretches.push(stretch);
    return stretch;
  }

  /** Where to cut a part that follows this many characters of its stretch, or -1. */
  private firstCut(part: string, isLarge: boolean, before: number) {
    if (before + part.length <= this.shortest) return -1;
    if (before >= this.shortest && this.atStart.test(part)) return 0;
    if (part.length > SHORT_PART && before <= LONG_STRETCH && !isLarge) return -1;
    this.anywhere.lastIndex = Math.max(0, this.shortest - before);
    return this.anywhere.exec(part)?.index ?? -1;
  }
}

function addText(stretch: Stretch, text: string) {
  stretch.parts.push(text);
  stretch.length += text.length;
}
