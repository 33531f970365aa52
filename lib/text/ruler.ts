import type { Budget } from '../budget';
import type { ModelEngine } from '../engine';
import { TokenizeError } from '../errors';
import { codePointStart } from './breaks';

/** What one encoding costs beside its text, with the search for a break that goes with it. */
const CALL_STEPS = 400;
/** How far text can change the tokens before it. WordPiece, the worst, makes one unknown token of 101 letters. */
export const LOOKAHEAD = 128;

/** The start of a text, long enough to hold a whole chunk. */
export interface Stretch {
  text: string;
  /** Where each token starts, up to the first that a chunk has no room for. */
  starts: number[];
  /** Where that token starts; the text's length if there is room for all. */
  reach: number;
}

/** Measures texts against a number of tokens, reading no more of each than it must. */
export class Ruler {
  private constructor(
    private readonly engine: ModelEngine,
    private readonly budget: Budget,
    readonly maxTokens: number,
    /** What the special tokens leave for text. */
    readonly room: number,
    /** How much text the next chunk is likely to need. */
    private guess = room * 4,
  ) {}

  static async of(maxTokens: number, engine: ModelEngine, budget: Budget) {
    const { length } = (await engine.encode('', { addSpecialTokens: true }, budget)).ids;
    if (length > maxTokens) throw tooFewTokens(maxTokens, `this model's ${length} special tokens`);
    return new Ruler(engine, budget, maxTokens, maxTokens - length);
  }

  /** Without special tokens. */
  async count(text: string) {
    return (await this.encode(text, false)).ids.length;
  }

  async fits(text: string) {
    return (await this.count(text)) <= this.room;
  }

  async stretch(whole: string, from: number): Promise<Stretch> {
    for (let size = this.guess + LOOKAHEAD; ; size *= 2) {
      const text = whole.slice(from, codePointStart(whole, from + size));
      const { offsets = [] } = await this.encode(text, true);
      const starts = tokenStarts(text, offsets, this.room + 1);
      const reach = starts[this.room] ?? text.length;
      if (from + size < whole.length && reach + LOOKAHEAD > size) continue;
      this.guess = Math.ceil(reach * 1.25);
      return { text, starts, reach };
    }
  }

  private encode(text: string, offsets: boolean) {
    this.budget.spend(CALL_STEPS);
    return this.engine.encode(text, { addSpecialTokens: false, offsets }, this.budget);
  }
}

export const tooFewTokens = (maxTokens: number, what: string) =>
  new TokenizeError(
    'context_length_exceeded',
    `maxTokens is ${maxTokens}, too few for ${what}. Raise it.`,
    'maxTokens',
  );

/** Offsets count code points, and JavaScript counts UTF-16 units. */
function tokenStarts(text: string, offsets: ArrayLike<number>, most: number) {
  const starts: number[] = [];
  let index = 0;
  for (let point = 0; starts.length < Math.min(most, offsets.length / 2); starts.push(index))
    for (; point < offsets[starts.length * 2]; point++) index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  return starts;
}
