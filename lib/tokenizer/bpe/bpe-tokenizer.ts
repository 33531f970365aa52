import { asBuffer } from '../shared-array';
import type { Tokenizer } from '../tokenizer';
import { Decoder } from './decoder';
import { Encoder } from './encoder';
import type { BpeTables } from './tables';

export class BpeTokenizer implements Tokenizer {
  private readonly encoder: Encoder;
  private readonly decoder: Decoder;
  private readonly pieces: Buffer;
  private readonly pieceOffsets: Int32Array;

  constructor(tables: BpeTables) {
    this.encoder = new Encoder(tables);
    this.decoder = new Decoder(tables);
    this.pieces = asBuffer(tables.vocabulary.pieces);
    this.pieceOffsets = tables.vocabulary.pieceOffsets;
  }

  encode(text: string, addSpecialTokens: boolean) {
    return this.encoder.encode(text, addSpecialTokens);
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean) {
    return this.decoder.decode(ids, skipSpecialTokens);
  }

  piece(id: number) {
    if (this.pieceLength(id) < 0) return undefined;
    return this.pieces.toString('utf8', this.pieceOffsets[id], this.pieceOffsets[id + 1]);
  }

  pieceLength(id: number) {
    const { pieceOffsets } = this;
    return id < pieceOffsets.length - 1 ? pieceOffsets[id + 1] - pieceOffsets[id] : -1;
  }
}
