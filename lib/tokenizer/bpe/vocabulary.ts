import { asBuffer, sharedArray, sharedCopy } from '../shared-array';
import type { ResolvedToken } from './added-tokens';
import { ABSENT } from './pair-table';
import { type Spelling, writeBytes } from './spelling';
import { requires } from './unsupported';
import { READ_AHEAD } from './utf8';

/** Every token by id, in flat arrays: token `id` lies between `offsets[id]` and `offsets[id + 1]`. */
export interface Vocabulary {
  /** Raw entries, in UTF-16. */
  pieces: Uint16Array;
  pieceOffsets: Int32Array;
  /** What each token decodes to. */
  bytes: Uint8Array;
  offsets: Int32Array;
  flags: Uint8Array;
}

/** An entry of the BPE model that text with these very bytes can be encoded to. */
export const MERGEABLE = 1;
export const SPECIAL = 2;
/** A fallback token such as `<0xE9>`. */
export const RAW_BYTE = 4;

/** The model's entries in order of id. */
export function listPieces(vocab: Record<string, number>) {
  const names = Object.keys(vocab);
  const pieces: string[] = new Array(names.length);
  requires(names.length < ABSENT, 'a smaller vocabulary');
  for (const piece of names) {
    const id = vocab[piece];
    requires(piece !== '' && id >>> 0 === id && id < names.length && !pieces[id], 'ids without holes or twins');
    pieces[id] = piece;
  }
  return pieces;
}

export function buildVocabulary(modelPieces: string[], added: ResolvedToken[], spelling: Spelling): Vocabulary {
  const all = [...modelPieces];
  for (const { id, piece } of added) all[id] = piece;
  const text = all.join('');
  const pieces = sharedArray(Uint16Array, text.length);
  asBuffer(pieces).write(text, 'utf16le');

  const pieceOffsets = sharedArray(Int32Array, all.length + 1);
  const offsets = sharedArray(Int32Array, all.length + 1);
  const flags = sharedArray(Uint8Array, all.length);
  const bytes = Buffer.alloc(text.length * 3 + READ_AHEAD);
  for (let id = 0; id < all.length; id++) {
    const piece = all[id];
    pieceOffsets[id + 1] = pieceOffsets[id] + piece.length;
    const rawByte = spelling.rawByte(piece);
    if (rawByte !== undefined) {
      bytes[offsets[id]] = rawByte;
      offsets[id + 1] = offsets[id] + 1;
      flags[id] = RAW_BYTE;
      continue;
    }
    const end = writeBytes(spelling, piece, bytes, offsets[id]);
    offsets[id + 1] = end >= 0 ? end : offsets[id] + bytes.write(spelling.asText(piece), offsets[id]);
    if (end >= 0 && piece === modelPieces[id]) flags[id] = MERGEABLE;
  }
  for (const { id, special, piece, content } of added) if (special && piece === content) flags[id] |= SPECIAL;

  const used = bytes.subarray(0, offsets[all.length] + READ_AHEAD);
  return { pieces, pieceOffsets, bytes: sharedCopy(Uint8Array, used), offsets, flags };
}
