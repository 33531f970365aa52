import { asBuffer } from '../shared-array';
import type { Tokenizer } from '../tokenizer';
import { Decoder } from './decoder';
import { Encoder } from './encoder';
import type { BpeTables } from './tables';
import type { Vocabulary } from './vocabulary';

export class BpeTokenizer implements Tokenizer {
  private readonly encoder: Encoder;
  private readonly decoder: Decoder;
  private readonly vocabulary: Vocabulary;
  private readonly pieces: Buffer;

  constructor(tables: BpeTables) {
    this.encoder = new Encoder(tables);
    this.decoder = new Decoder(tables);
    this.vocabulary = tables.vocabulary;
    this.pieces = asBuffer(tables.vocabulary.pieces);
  }

  encode(text: string, addSpecialTokens: boolean) {
    return this.encoder.encode(text, addSpecialTokens);
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, size: number) {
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
}
