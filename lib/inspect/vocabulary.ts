import type { Budget } from '../budget';
import type { ModelEngine } from '../engine';

/** Such as <s>, [CLS] and <|im_start|>, but not the byte <0x0A>. */
const BRACKETED = /^(?!<0x..>$)[<[].*[>\]]$/su;
const USUAL_UNKNOWN = /^(<unk>|\[UNK\])$/;

/** The pieces of a prompt's ids, and which of them are special or stand for unknown text. */
export async function describeIds(ids: Uint32Array, engine: ModelEngine, budget: Budget) {
  const { unk_token, ...others } = engine.model.chat.specialTokens;
  // Byte-level models name their end of text as the unknown token, and never need one.
  const namedUnknown = Object.values(others).includes(unk_token) ? undefined : unk_token;
  const pieces: Record<number, string | undefined> = {};
  const specialIds: number[] = [];
  let unknownId: number | undefined;
  for (const id of new Set(ids)) {
    const piece = engine.tokenizer.piece(id);
    pieces[id] = piece;
    if (!piece) continue;
    if (piece === namedUnknown || USUAL_UNKNOWN.test(piece)) unknownId = id;
    // Not every model's config lists its special tokens. They are the ones that decoding can leave out.
    else if (BRACKETED.test(piece) && (await engine.decode([id], true, budget)).length === 0) specialIds.push(id);
  }
  return { pieces, specialIds, unknownId };
}
