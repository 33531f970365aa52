import { sharedArray, sharedCopy } from '../../shared-array';
import { rawByteOf, unspellBytes, unspellSpaces } from '../spelling';
import { MERGEABLE, RAW_BYTE, SPECIAL, type Vocabulary } from '../tables/vocabulary';
import { type Bytes, READ_AHEAD, viewOf } from '../utf8';
import type { ResolvedToken } from './added-tokens';
import type { Pieces } from './pieces';

export function buildVocabulary(model: Pieces, added: ResolvedToken[], byteLevel: boolean): Vocabulary {
  const own = added.filter(({ id, piece, content }) => id >= model.count || piece !== content);
  const { pieces, pieceOffsets } = withAddedPieces(model, own);
  const source = viewOf(pieces);
  const flags = sharedArray(Uint8Array, pieceOffsets.length - 1);
  const offsets = sharedArray(Int32Array, pieceOffsets.length);
  const bytes = new Uint8Array(pieces.length);
  const write = byteLevel ? writeByteLevel : writeSentencePiece;
  for (let id = 0; id < flags.length; id++)
    flags[id] = write(source, pieceOffsets[id], pieceOffsets[id + 1], bytes, offsets, id);

  for (const { id } of own) flags[id] &= ~MERGEABLE;
  // The Rust library tells a special token by its piece, so one that the normalizer changed is no longer special.
  for (const { id, special, piece, content } of added) if (special && piece === content) flags[id] |= SPECIAL;
  const used = bytes.subarray(0, offsets[flags.length] + READ_AHEAD);
  return { pieces, pieceOffsets, bytes: sharedCopy(Uint8Array, used), offsets, flags };
}

function withAddedPieces(model: Pieces, added: ResolvedToken[]) {
  const addedPieces = new Map(added.map(({ id, piece }) => [id, Buffer.from(piece)]));
  const count = model.count + added.filter(({ id }) => id >= model.count).length;
  const addedSize = [...addedPieces.values()].reduce((sum, { length }) => sum + length, 0);
  const pieces = sharedArray(Uint8Array, model.bytes.length + addedSize);
  const pieceOffsets = sharedArray(Int32Array, count + 1);
  for (let id = 0, end = 0; id < count; id++) {
    const piece = addedPieces.get(id);
    if (piece) for (const byte of piece) pieces[end++] = byte;
    else for (let at = model.offsets[id]; at < model.offsets[id + 1]; at++) pieces[end++] = model.bytes[at];
    pieceOffsets[id + 1] = end;
  }
  return { pieces, pieceOffsets };
}

/** Writes a token's bytes and their end, and returns its flags. */
type TokenWriter = (
  pieces: Bytes,
  start: number,
  end: number,
  bytes: Uint8Array,
  offsets: Int32Array,
  id: number,
) => number;

const writeByteLevel: TokenWriter = (pieces, start, end, bytes, offsets, id) => {
  offsets[id + 1] = unspellBytes(pieces.view, start, end, bytes, offsets[id]);
  if (offsets[id + 1] >= 0) return MERGEABLE;
  offsets[id + 1] = offsets[id] + pieces.bytes.copy(bytes, offsets[id], start, end);
  return 0;
};

const writeSentencePiece: TokenWriter = (pieces, start, end, bytes, offsets, id) => {
  const rawByte = rawByteOf(pieces.bytes, start, end);
  if (rawByte >= 0) {
    bytes[offsets[id]] = rawByte;
    offsets[id + 1] = offsets[id] + 1;
    return RAW_BYTE;
  }
  offsets[id + 1] = unspellSpaces(pieces.bytes, start, end, bytes, offsets[id]);
  // No plain space is left in text by the time it is merged.
  for (let at = start; at < end; at++) if (pieces.bytes[at] === 0x20) return 0;
  return MERGEABLE;
};
