import type { Budget } from '../budget';
import { anyOf } from './any-of';
import { BpeTokenizer } from './bpe/run/bpe-tokenizer';
import type { BpeTables } from './bpe/tables';
import type { Cutting, EncodeOptions, TokenSegment } from './tokenizer';

export interface KimiSettings {
  /** The added tokens that the config names. Lengths are counted from the last of these. */
  listedTokens: string[];
}

/** In code points: the longest text, and the longest run of white space or of anything else. */
const LONGEST_TEXT = 400_000;
const LONGEST_RUN = 25_000;

/** Python's `str.isspace`. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these four separators as white space.
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;
const IS_SPACE = Uint8Array.from({ length: 0x3001 }, (_, code) => Number(SPACE.test(String.fromCharCode(code))));

/** Adds to `cuts` the places in `[start, end)` at which a text or a run has grown too long. */
function findCuts(text: string, start: number, end: number, cuts: number[]) {
  if (end - start <= LONGEST_RUN) return;
  for (let at = start, count = 0, run = 0, wasSpace = false; at < end; at++, count++, run++) {
    const code = text.codePointAt(at) as number;
    const isSpace = code < IS_SPACE.length && IS_SPACE[code] === 1;
    if (isSpace !== wasSpace) run = 0;
    if (run === LONGEST_RUN || count === LONGEST_TEXT) {
      cuts.push(at);
      run = 0;
      count %= LONGEST_TEXT;
    }
    wasSpace = isSpace;
    if (code > 0xffff) at++;
  }
}

/** Kimi's code hands tiktoken very long text in slices, whose ends no token crosses. */
export class KimiTokenizer extends BpeTokenizer {
  override readonly cutting: Cutting;
  private readonly listed: RegExp;

  constructor(tables: BpeTables, { listedTokens }: KimiSettings) {
    super(tables);
    const tokens = tables.cutTokens.filter((token) => listedTokens.includes(token));
    this.cutting = { tokens, prefixIds: [], suffixIds: [] };
    this.listed = new RegExp(listedTokens.length > 0 ? `${anyOf(listedTokens)}|$` : '$', 'g');
  }

  override encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget) {
    const sliced = segments.flatMap((segment) => {
      if ('id' in segment || segment.text.length <= LONGEST_RUN) return segment;
      budget.spend(segment.text.length >> 2);
      return this.slices(segment.text).map((text) => ({ ...segment, text }));
    });
    return super.encode(sliced, options, budget);
  }

  private slices(text: string) {
    const cuts = [0];
    let start = 0;
    for (const { 0: token, index } of text.matchAll(this.listed)) {
      findCuts(text, start, index, cuts);
      start = index + token.length;
    }
    return cuts.map((cut, at) => text.slice(cut, cuts[at + 1]));
  }
}
