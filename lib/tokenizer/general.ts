import type { Tokenizer as RustTokenizer } from 'tokenizers';
import { asBuffer } from './shared-array';
import type { Offsets, Tokenizer } from './tokenizer';

/** Hugging Face's Rust library. Building one blocks its thread for as long as a second. */
export class GeneralTokenizer implements Tokenizer {
  private readonly rust: RustTokenizer;

  constructor(definition: Uint8Array) {
    // Most hosts never need the native module.
    const library: typeof import('tokenizers') = require('tokenizers');
    this.rust = library.Tokenizer.fromString(asBuffer(definition).toString());
    this.rust.disableTruncation();
    this.rust.disablePadding();
  }

  async encode(text: string, addSpecialTokens: boolean) {
    return Uint32Array.from((await this.rust.encode(text, null, { addSpecialTokens })).getIds());
  }

  async offsets(text: string, addSpecialTokens: boolean): Promise<Offsets> {
    return Uint32Array.from((await this.rust.encode(text, null, { addSpecialTokens })).getOffsets().flat());
  }

  async decode(ids: ArrayLike<number>, skipSpecialTokens: boolean) {
    return Buffer.from(await this.rust.decode(Array.from(ids), skipSpecialTokens));
  }

  piece(id: number) {
    return this.rust.idToToken(id) ?? undefined;
  }

  decodedSize(id: number) {
    const piece = this.piece(id);
    return piece === undefined ? -1 : Buffer.byteLength(piece);
  }
}
