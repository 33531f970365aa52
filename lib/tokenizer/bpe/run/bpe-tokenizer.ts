import type { Budget } from '../../../budget';
import { asBuffer } from '../../shared-array';
import type { Cutting, DecodeOptions, EncodeOptions, Tokenizer, TokenSegment } from '../../tokenizer';
import { lengthOf } from '../../utf8-text';
import type { BpeTables } from '../tables';
import type { Vocabulary } from '../tables/vocabulary';
import { Decoder } from './decoder';
import { Encoder } from './encoder';
import { OffsetTracer } from './offsets';

/** How many times as long encoding takes with offsets. */
const OFFSETS_COST = 3;

/** Tokenizers of the same tables share their caches, and change nothing that is pinned. */
const codersByTables = new WeakMap<BpeTables, { encoder: Encoder; decoder: Decoder }>();

export function codersOf(tables: BpeTables) {
  return codersByTables.getOrInsertComputed(tables, () => ({
    encoder: new Encoder(tables),
    decoder: new Decoder(tables),
  }));
}

export class BpeTokenizer implements Tokenizer {
  readonly addedTokens: ReadonlyMap<string, number>;
  readonly cutting: Cutting;
  private readonly encoder: Encoder;
  private readonly decoder: Decoder;
  private readonly vocabulary: Vocabulary;
  private readonly pieces: Buffer;

  constructor(private readonly tables: BpeTables) {
    const { prefixIds, suffixIds } = tables.pipeline;
    this.cutting = { tokens: tables.cutTokens, prefixIds, suffixIds };
    this.addedTokens = tables.addedTokens;
    const coders = codersOf(tables);
    this.encoder = coders.encoder;
    this.decoder = coders.decoder;
    this.vocabulary = tables.vocabulary;
    this.pieces = asBuffer(tables.vocabulary.pieces);
  }

  encode(segments: readonly TokenSegment[], { addSpecialTokens, offsets, pair }: EncodeOptions, budget: Budget) {
    const steps = segments.reduce((sum, segment) => sum + ('id' in segment ? 1 : lengthOf(segment)), pair?.length ?? 0);
    budget.spend(offsets ? OFFSETS_COST * steps : steps);
    if (pair !== undefined)
      return { ids: this.encoder.encode(this.paired(segments, pair, addSpecialTokens), false, budget) };
    const tracer = offsets ? new OffsetTracer(this.tables, (id) => this.piece(id) ?? '') : undefined;
    const ids = this.encoder.encode(segments, addSpecialTokens, budget, tracer);
    return { ids, offsets: tracer?.finish(ids, addSpecialTokens ? this.cutting.prefixIds.length : 0) };
  }

  private paired(first: readonly TokenSegment[], text: string, addSpecialTokens: boolean) {
    const parsesSpecial = first.every((segment) => 'id' in segment || segment.parsesSpecial);
    return this.tables.pipeline.pairTemplate.flatMap((place): readonly TokenSegment[] => {
      if (typeof place === 'number') return addSpecialTokens ? [{ id: place }] : [];
      return place === 'A' ? first : [{ text, parsesSpecial }];
    });
  }

  decode(ids: ArrayLike<number>, { skipSpecialTokens, size }: DecodeOptions, budget: Budget) {
    budget.spend(ids.length + (size >> 3));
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
