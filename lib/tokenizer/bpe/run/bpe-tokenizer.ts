import type { Budget } from '../../../budget';
import { asBuffer } from '../../shared-array';
import {
  type Cutting,
  type DecodeOptions,
  type EncodeOptions,
  type Tokenizer,
  type TokenSegment,
  textOf,
} from '../../tokenizer';
import type { BpeTables } from '../tables';
import type { Vocabulary } from '../tables/vocabulary';
import { Decoder } from './decoder';
import { Encoder } from './encoder';
import { plainOffsets } from './offsets';

export class BpeTokenizer implements Tokenizer {
  readonly cutting: Cutting;
  private readonly encoder: Encoder;
  private readonly decoder: Decoder;
  private readonly vocabulary: Vocabulary;
  private readonly pieces: Buffer;

  constructor(
    private readonly tables: BpeTables,
    /** For the offsets of text that a stage changes. */
    private readonly general: Tokenizer,
  ) {
    const { prefixIds, suffixIds } = tables.pipeline;
    this.cutting = { tokens: tables.cutTokens, prefixIds, suffixIds };
    this.encoder = new Encoder(tables);
    this.decoder = new Decoder(tables);
    this.vocabulary = tables.vocabulary;
    this.pieces = asBuffer(tables.vocabulary.pieces);
  }

  encode(segments: readonly TokenSegment[], options: EncodeOptions, budget: Budget) {
    for (const segment of segments) budget.spend('id' in segment ? 1 : segment.text.length);
    const ids = this.encoder.encode(segments, options.addSpecialTokens);
    if (!options.offsets) return { ids };
    const offsets = plainOffsets(this.tables, textOf(segments, this), ids, options.addSpecialTokens);
    return offsets ? { ids, offsets } : this.general.encode(segments, options, budget);
  }

  decode(ids: ArrayLike<number>, { skipSpecialTokens, size }: DecodeOptions, budget: Budget) {
    budget.spend(size >> 1);
    return this.decoder.decode(ids, skipSpecialTokens, size);
  }

  decodedSize(id: number) {
    const { offsets } = this.vocabulary;
    return id < offsets.length - 1 ? offsets[id + 1] - offsets[id] : -1;
  }

  piece(id: number) {
    const { pieceOffsets } = this.vocabulary;
    return id < pieceOffsets.length - 1
      ? this.pieces.toString('utf8', pieceOffsets[id], pieceOffsets[id + 1])
      : undefined;
  }

  idOf(piece: string) {
    const { pieceOffsets } = this.vocabulary;
    const wanted = Buffer.from(piece);
    for (let id = 0; id < pieceOffsets.length - 1; id++) {
      const start = pieceOffsets[id];
      if (pieceOffsets[id + 1] - start !== wanted.length || this.pieces[start] !== wanted[0]) continue;
      if (wanted.compare(this.pieces, start, start + wanted.length) === 0) return id;
    }
    return undefined;
  }
}
