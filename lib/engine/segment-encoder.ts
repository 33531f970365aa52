import type { Budget } from '../budget';
import { TokenizeError } from '../errors';
import { ownCopy } from '../history/own-copy';
import type { Cutting, EncodeOptions, Encoding, Tokenizer, TokenSegment } from '../tokenizer';
import { joinRuns, type Run } from './runs';
import { Cutter, STRETCH } from './stretches';

/** A shorter prompt is encoded in one go. */
const LONG_PROMPT = 8 * 1024;
/** New text is encoded this many characters at a time, with a chance to pause in between. */
const BATCH = 96 * 1024;

export class LoneSurrogate extends TokenizeError {
  constructor() {
    super(
      'invalid_request_error',
      'The prompt holds a lone surrogate, which is half of a character. Send whole characters.',
    );
  }
}

/** Encodes a long prompt stretch by stretch, so that what an earlier request had too is not encoded again. */
export class SegmentEncoder {
  private cutter?: Cutter;

  constructor(
    private readonly tokenizer: Tokenizer,
    private readonly modelId: string,
  ) {}

  encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget): Promise<Encoding> {
    const { cutting } = this.tokenizer;
    const length = segments.reduce((sum, segment) => sum + ('text' in segment ? segment.text.length : 1), 0);
    // A template's parts, or a repeat, make the stretches worth finding well before their pauses are needed.
    const gains = budget.history?.hasRecurred || segments.some((segment) => 'parts' in segment);
    if (!cutting || length < (gains ? LONG_PROMPT : BATCH) || options.offsets || options.pair !== undefined)
      return this.encodeWhole(segments, options, budget);
    budget.spend(length >> 4);
    return this.encodeInStretches(
      segments,
      options.addSpecialTokens ? cutting : { ...cutting, prefixIds: [], suffixIds: [] },
      budget,
    );
  }

  private async encodeWhole(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget) {
    const wait = budget.pause();
    if (wait) await wait;
    if (segments.some((segment) => 'text' in segment && !segment.text.isWellFormed())) throw new LoneSurrogate();
    return this.tokenizer.encode(segments, options, budget);
  }

  private async encodeInStretches(prompt: readonly TokenSegment[], cutting: Cutting, budget: Budget) {
    this.cutter ??= new Cutter(cutting.tokens, this.modelId);
    // A prompt repeats nothing that is worth a search if its request repeated nothing.
    const history = budget.history?.hasRecurred ? budget.history : undefined;
    const runs: Run[] = [];
    const encode = async (segments: TokenSegment[]) =>
      (await this.encodeWhole(segments, { addSpecialTokens: false }, budget)).ids;
    let waiting: TokenSegment[] = cutting.prefixIds.map((id) => ({ id }));
    let waitingLength = 0;
    const flush = async () => {
      runs.push({ ids: await encode(waiting) });
      waiting = [];
      waitingLength = 0;
    };

    for (const stretch of this.cutter.stretchesOf(prompt)) {
      const lookup = history?.look(STRETCH, stretch);
      if (waiting.length > 0 && (lookup || waitingLength > BATCH)) await flush();
      if (!lookup) {
        for (const segment of stretch.segments) waiting.push(segment);
        waitingLength += stretch.length;
      } else if ('found' in lookup) runs.push(lookup.found.run);
      else {
        const run = { ids: await encode(stretch.segments), written: null };
        const segments = stretch.segments.map((it) => ('id' in it ? it : { ...it, text: ownCopy(it.text) }));
        lookup.keep({ stretch: { ...stretch, segments }, run });
        runs.push(run);
      }
    }
    for (const id of cutting.suffixIds) waiting.push({ id });
    await flush();
    return { ids: runs.length === 1 ? runs[0].ids : joinRuns(runs) };
  }
}
