import type { Budget } from '../../budget';
import { TokenizeError } from '../../errors';
import type { DecodeOptions, EncodeOptions, Encoding, TextSegment, Tokenizer, TokenSegment } from '../tokenizer';
import { partsOf } from './parts';
import type { GeneralData } from './prepare';
import { literalRustFor, rustFor } from './rust';

/** What the library may take for a byte or an id, in steps: four times the most that a sound file was seen to. */
export const STEPS_PER_BYTE = 200;
/** What a call costs beside its input, as the bytes that would cost as much. */
const CALL_BYTES = 256;

/** Hugging Face's Rust library, which is opened on first use. */
export class GeneralTokenizer implements Tokenizer {
  constructor(private readonly data: GeneralData) {}

  private get rust() {
    return rustFor(this.data.json);
  }

  async encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget): Promise<Encoding> {
    const { pair, offsets } = options;
    const size = segments.reduce((sum, it) => sum + ('text' in it ? Buffer.byteLength(it.text) : 0), 0);
    admit(size + Buffer.byteLength(pair ?? ''), 'bytes of text for this model', budget);
    const cuts = this.data.cutsAtSpaces && !offsets && pair === undefined;
    const parts = segments.flatMap<TokenSegment>((it) =>
      cuts && 'text' in it && it.text ? partsOf(it.text).map((text) => ({ ...it, text })) : it,
    );
    if (parts.length === 1 && 'text' in parts[0]) {
      const encoding = await this.call(parts[0], options, budget);
      const ids = Uint32Array.from(encoding.getIds());
      return offsets ? { ids, offsets: Uint32Array.from(encoding.getOffsets().flat()) } : { ids };
    }
    if (offsets || pair !== undefined)
      throw new TokenizeError('unsupported_content', "This model's tokenizer cannot give offsets for its chat format.");
    return { ids: await this.encodeParts(parts, options.addSpecialTokens, budget) };
  }

  private async encodeParts(parts: TokenSegment[], addSpecialTokens: boolean, budget: Budget) {
    const runs: number[][] = [];
    for (const part of parts)
      runs.push('id' in part ? [part.id] : (await this.call(part, { addSpecialTokens: false }, budget)).getIds());
    if (!addSpecialTokens) return Uint32Array.from(runs.flat());
    // Any text with tokens shows what the post-processor puts before and after.
    const sample = parts.find((part, at) => 'text' in part && runs[at].length > 0) ?? {
      text: 'a',
      parsesSpecial: true,
    };
    const wrapped = await this.call(sample as TextSegment, { addSpecialTokens }, budget);
    const [ids, isAdded] = [wrapped.getIds(), wrapped.getSpecialTokensMask()];
    return Uint32Array.from([ids.slice(0, isAdded.indexOf(0)), ...runs, ids.slice(isAdded.lastIndexOf(0) + 1)].flat());
  }

  private call({ text, parsesSpecial }: TextSegment, { addSpecialTokens, pair }: EncodeOptions, budget: Budget) {
    const rust = parsesSpecial ? this.rust : literalRustFor(this.data.json);
    announce(Buffer.byteLength(text) + Buffer.byteLength(pair ?? ''), budget);
    return rust.encode(text, pair ?? null, { addSpecialTokens });
  }

  async decode(ids: ArrayLike<number>, { skipSpecialTokens }: DecodeOptions, budget: Budget) {
    admit(ids.length, 'ids for this model', budget);
    announce(ids.length, budget);
    return Buffer.from(await this.rust.decode(Array.from(ids), skipSpecialTokens));
  }

  decodedSize(id: number) {
    const piece = this.piece(id);
    return piece === undefined ? -1 : Buffer.byteLength(piece);
  }

  piece(id: number) {
    return this.rust.idToToken(id) ?? undefined;
  }

  idOf(piece: string) {
    return this.rust.tokenToId(piece) ?? undefined;
  }
}

const announce = (size: number, budget: Budget) => budget.spend((size + CALL_BYTES) * STEPS_PER_BYTE);

function admit(size: number, what: string, { limits: { generalEngineBytes } }: Budget) {
  if (size <= generalEngineBytes) return;
  const message = `The limit is ${generalEngineBytes} ${what} (limits.generalEngineBytes). Send less at once.`;
  throw new TokenizeError('request_too_large', message);
}
