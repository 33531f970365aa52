import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

export const NORMAL = 1;
export const UNKNOWN = 2;
export const CONTROL = 3;
export const USER_DEFINED = 4;
export const BYTE = 6;

const UNIGRAM = 1;
const BPE = 2;

export interface Piece {
  text: string;
  score: number;
  type: number;
}

/** What we use of SentencePiece's `ModelProto`. */
export interface SentencePieceModel {
  pieces: Piece[];
  bosId: number;
  eosId: number;
  byteFallback: boolean;
  addsDummyPrefix: boolean;
  /** Whether it does more to text than respell spaces and put one first. */
  normalizes: boolean;
}

type Field = number | Uint8Array;

/** A message's values by field number. The only 32-bit fields that we read are floats. */
function readFields(message: Field | undefined): Field[][] {
  const reader = new BinaryReader(message instanceof Uint8Array ? message : new Uint8Array());
  const fields: Field[][] = [];
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag();
    fields[number] ??= [];
    if (type === WireType.LengthDelimited) fields[number].push(reader.bytes());
    else if (type === WireType.Varint) fields[number].push(reader.int32());
    else if (type === WireType.Bit32) fields[number].push(reader.float());
    else reader.skip(type, number);
  }
  return fields;
}

const numberOf = (values: Field[] | undefined, fallback: number) => Number(values?.at(-1) ?? fallback);

// Some vocabularies have pieces that begin with a byte-order mark.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function readPiece(message: Field): Piece {
  const [, text, score, type] = readFields(message);
  return { text: utf8.decode(text[0] as Uint8Array), score: numberOf(score, 0), type: numberOf(type, NORMAL) };
}

function readMessages(file: Uint8Array) {
  try {
    const [, pieces, trainer, normalizer] = readFields(file);
    return { pieces: pieces.map(readPiece), trainer: readFields(trainer[0]), normalizer: readFields(normalizer?.[0]) };
  } catch (cause) {
    throw new Error('it is not a whole SentencePiece model', { cause });
  }
}

/** The field numbers and defaults are those of sentencepiece_model.proto. */
export function readSentencePiece(file: Uint8Array): SentencePieceModel {
  const { pieces, trainer, normalizer } = readMessages(file);
  if (numberOf(trainer[3], UNIGRAM) !== BPE) throw new Error('it is not a BPE model, so it takes a tokenizer.json');
  const mapsCharacters = (normalizer[2]?.[0] as Uint8Array | undefined)?.length;
  const trimsSpaces = numberOf(normalizer[4], 1);
  const respellsSpaces = numberOf(normalizer[5], 1);
  const putsSpacesLast = numberOf(trainer[24], 0);
  return {
    pieces,
    bosId: numberOf(trainer[41], 1),
    eosId: numberOf(trainer[42], 2),
    byteFallback: numberOf(trainer[35], 0) !== 0,
    addsDummyPrefix: numberOf(normalizer[3], 1) !== 0,
    normalizes: Boolean(mapsCharacters || trimsSpaces || !respellsSpaces || putsSpacesLast),
  };
}
