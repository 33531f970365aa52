import { crc32 } from 'node:zlib';
import type { Kind } from '../history/history';
import type { TextSegment, TokenSegment } from '../tokenizer';
import type { Run } from './runs';

/** An id; or a mark, which is negative and begins a text segment; or a part of that segment's text. */
export type Part = number | string;

const NO_PARTS: readonly Part[] = [];

/**
 * A portion of a prompt that has the same ids wherever it stands. Its texts stay apart, as joining them copies them.
 * Neither it nor its list is a literal, for the reason given at `Item`.
 */
export class Stretch {
  readonly parts = NO_PARTS.slice();
  /** Its characters. */
  length = 0;

  constructor(readonly modelId: string) {}
}

const PARSES_SPECIAL = 1;
const LITERAL = 2;

export const markOf = ({ parsesSpecial, literal }: TextSegment) =>
  ~((parsesSpecial ? PARSES_SPECIAL : 0) | (literal ? LITERAL : 0));

/** Appends the segments that a stretch is made of. */
export function addSegments({ parts }: Stretch, segments: TokenSegment[]) {
  for (const part of parts) {
    if (typeof part === 'string') (segments[segments.length - 1] as TextSegment).text += part;
    else if (part >= 0) segments.push({ id: part });
    else segments.push({ text: '', parsesSpecial: (~part & PARSES_SPECIAL) !== 0, literal: (~part & LITERAL) !== 0 });
  }
  return segments;
}

export interface KeptStretch extends Stretch, Run {}

export const STRETCH: Kind<Stretch, KeptStretch> = {
  fingerprint: ({ modelId, parts }) => parts.reduce<number>((hash, part) => crc32(String(part), hash), crc32(modelId)),
  isMadeFrom(kept, { modelId, parts }) {
    if (kept.modelId !== modelId || kept.parts.length !== parts.length) return false;
    for (let at = 0; at < parts.length; at++) if (kept.parts[at] !== parts[at]) return false;
    return true;
  },
  // Up to two bytes a character, and up to eleven for an id with its digits.
  bytesFor: ({ length, parts }, kept) => 2 * length + 48 * parts.length + 11 * (kept?.ids.length ?? length / 4),
};
