import type { Budget } from '../budget';
import { TokenizeError } from '../errors';
import {
  type Cutting,
  type EncodeOptions,
  type Encoding,
  lengthOf,
  type Tokenizer,
  type TokenSegment,
  Utf8Text,
} from '../tokenizer';
import { Cutter } from './cutter';
import { BATCH, plan } from './plan';
import { IdRuns, type Run } from './runs';

/** A shorter prompt is encoded in one go. */
const LONG_PROMPT = 8 * 1024;
/** Each stretch costs a lookup in every later turn; but a turn encodes the last one again, as it has grown. */
const SHORTEST_STRETCH = 1024;
/** A prompt that is all new is cut only to be encoded in batches, and each cut costs time. */
const SHORTEST_NEW_STRETCH = BATCH / 8;

export interface SegmentIds extends Omit<Encoding, 'ids'> {
  ids: IdRuns;
}

export class LoneSurrogate extends TokenizeError {
  constructor() {
    super(
      'invalid_request_error',
      'The prompt holds a lone surrogate, which is half of a character. Send whole characters.',
    );
  }
}

const hasLoneSurrogate = (segment: TokenSegment) =>
  'text' in segment && !(segment instanceof Utf8Text) && !segment.text.isWellFormed();

/** Encodes a long prompt stretch by stretch, so that what an earlier request had too is not encoded again. */
export class SegmentEncoder {
  private readonly cutters = new Map<number, Cutter>();

  constructor(
    private readonly tokenizer: Tokenizer,
    private readonly modelId: string,
  ) {}

  encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget): Promise<SegmentIds> {
    const { cutting } = this.tokenizer;
    const length = segments.reduce((sum, segment) => sum + ('text' in segment ? lengthOf(segment) : 1), 0);
    // A template's parts, or a repeat, make the stretches worth finding well before their pauses are needed.
    const gains = budget.history?.hasRecurred || segments.some((segment) => 'parts' in segment);
    if (!cutting || length < (gains ? LONG_PROMPT : BATCH) || options.offsets || options.pair !== undefined)
      return this.encodeWhole(segments, options, budget);
    budget.spend(length >> 4);
    return this.encodeInStretches(
      segments,
      length,
      options.addSpecialTokens ? cutting : { ...cutting, prefixIds: [], suffixIds: [] },
      budget,
    );
  }

  private async encodeWhole(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget) {
    const wait = budget.pause();
    if (wait) await wait;
    if (segments.some(hasLoneSurrogate)) throw new LoneSurrogate();
    const encoding = this.tokenizer.encode(segments, options, budget);
    // Only the general engine makes a promise, and a batch would pay for each needless wait.
    const { ids, offsets } = 'then' in encoding ? await encoding : encoding;
    return { ids: IdRuns.of(ids), offsets };
  }

  private async encodeInStretches(prompt: readonly TokenSegment[], length: number, cutting: Cutting, budget: Budget) {
    const shortest = budget.history?.hasRecurred ? SHORTEST_STRETCH : SHORTEST_NEW_STRETCH;
    const cutter = this.cutters.getOrInsertComputed(shortest, () => new Cutter(cutting.tokens, this.modelId, shortest));
    const runs: Run[] = [];
    for (const step of plan(cutter.stretchesOf(prompt, length), cutting, budget.history)) {
      if ('ids' in step) runs.push(step);
      else {
        const { ids } = await this.encodeWhole(step.segments, { addSpecialTokens: false }, budget);
        runs.push(step.keep?.(ids.toArray()) ?? ids.runs[0]);
      }
    }
    return { ids: new IdRuns(runs) };
  }
}
