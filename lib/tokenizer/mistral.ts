import type { Budget } from '../budget';
import { BpeTokenizer } from './bpe/run/bpe-tokenizer';
import type { BpeTables } from './bpe/tables';
import type { Cutting, DecodeOptions, EncodeOptions, MistralSettings, TokenSegment } from './tokenizer';

/** Encodes and decodes as `mistral_common` does, in which no text ever becomes a control token. */
export class MistralTokenizer extends BpeTokenizer {
  override readonly cutting: Cutting;
  private readonly vocabularyBytes: BpeTables['vocabulary'];

  constructor(
    tables: BpeTables,
    readonly mistral: MistralSettings,
  ) {
    super(tables);
    this.vocabularyBytes = tables.vocabulary;
    this.cutting = { tokens: [], prefixIds: tables.pipeline.prefixIds, suffixIds: [] };
  }

  override encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget) {
    const plain = segments.map((it) => ('text' in it && it.parsesSpecial ? { ...it, parsesSpecial: false } : it));
    return super.encode(plain, options, budget);
  }

  /** Where control tokens are kept, SentencePiece ids give their pieces end to end, as in `<s>▁Hello`. */
  override decode(ids: ArrayLike<number>, options: DecodeOptions, budget: Budget) {
    if (this.mistral.file === 'tekken' || options.skipSpecialTokens) return super.decode(ids, options, budget);
    budget.spend(4 * ids.length + options.size);
    return Buffer.from(Array.from(ids, (id) => this.piece(id) ?? '').join(''));
  }

  /** Tekken has no spelling for its pieces but their text. */
  override piece(id: number) {
    return this.mistral.file === 'tekken' ? this.textOfToken(id) : super.piece(id);
  }

  private textOfToken(id: number) {
    const { bytes, offsets } = this.vocabularyBytes;
    return id < offsets.length - 1 ? Buffer.from(bytes.subarray(offsets[id], offsets[id + 1])).toString() : undefined;
  }
}
