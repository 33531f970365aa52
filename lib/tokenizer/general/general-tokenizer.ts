import type { Tokenizer as RustTokenizer } from 'tokenizers';
import { type Budget, UNBOUNDED } from '../../budget';
import { TokenizeError } from '../../errors';
import type { DecodeOptions, EncodeOptions, Tokenizer, TokenSegment } from '../tokenizer';

/** Blocks its thread for as long as a second. */
export function openRust(json: Uint8Array) {
  // Most hosts never need the native module.
  const library: typeof import('tokenizers') = require('tokenizers');
  const rust = library.Tokenizer.fromString(new TextDecoder().decode(json));
  rust.disableTruncation();
  rust.disablePadding();
  return rust;
}

/** Hugging Face's Rust library, which is opened on first use. */
export class GeneralTokenizer implements Tokenizer {
  private opened?: RustTokenizer;

  constructor(private readonly json: Uint8Array) {}

  private get rust() {
    this.opened ??= openRust(this.json);
    return this.opened;
  }

  async encode(segments: readonly TokenSegment[], { addSpecialTokens, offsets }: EncodeOptions, budget: Budget) {
    const [only] = segments;
    if (segments.length !== 1 || 'id' in only || !only.parsesSpecial)
      throw new TokenizeError('unsupported_content', "This model's tokenizer cannot encode its chat format here.");
    admit(Buffer.byteLength(only.text), 'bytes of text for this model', budget);
    const encoding = await this.rust.encode(only.text, null, { addSpecialTokens });
    const ids = Uint32Array.from(encoding.getIds());
    return offsets ? { ids, offsets: Uint32Array.from(encoding.getOffsets().flat()) } : { ids };
  }

  async decode(ids: ArrayLike<number>, { skipSpecialTokens }: DecodeOptions, budget: Budget) {
    admit(ids.length, 'ids for this model', budget);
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

function admit(size: number, what: string, budget: Budget) {
  const { generalEngineBytes } = budget.limits;
  if (size > generalEngineBytes) {
    const message = `The limit is ${generalEngineBytes} ${what} (limits.generalEngineBytes). Send less at once.`;
    throw new TokenizeError('request_too_large', message);
  }
  budget.spend(UNBOUNDED);
}
