import * as fc from 'fast-check';

const FRAGMENTS = [
  ...[' ', '  ', '\n', '\r\n', '\r', '\t', '\n\n ', '\u00a0', '\u0085', '\ufeff', '\u2028', '\u3000', '\u180e', '\x1c'],
  ...["'s", "'S", "'ſ", "'ll", "'L", "'re", "'r", "'", '’s', "n't", "'Ve"],
  ...['a', 'Z', 'the', ' the', 'HTTPServer', 'camelCase', 'ǅ', 'ʰ', 'ß', 'İ', 'é', 'K'],
  ...['1', '12345', '٣', '½', 'Ⅷ', '\u{11de0}', '\u{10d40}'],
  ...['.', '...', '/', '//\n', '<', '>', '> </', '<|', '|>', '_', '$', '\\', '"', '\0', '\x04', '\x7f'],
  ...['中', '文字', '日本語', 'の', 'カタカナ', '、', '龥', '龦', '한국어', '\u1100\u1161\u11a8', '𠀀', '\u{323b0}'],
  ...['привет', ' мир', 'Ελλάδα', 'مرحبا', 'हिन्दी', '\u095c', 'ไทย'],
  ...['\u0301', '\u0323', '\u0344', '\u0f73', '\u1df6', '\u212b', '\u{11935}\u{11930}', '\u{1d15e}', '\u0338'],
  ...['🙂', '👩‍👩‍👧', '🇯🇵', '\ufe0f', '\u200d', '\ufffd', '\u{10ffff}', '\u{40000}', '▁', '▁▁', 'Ġ', '<0x41>'],
];

/** Text on which splitting, normalizing and merging go wrong, with some fragments of the caller's own. */
export function hardText(extra = []) {
  const fragment = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...FRAGMENTS) },
    { weight: 3, arbitrary: fc.constantFrom('', ...extra) },
    { weight: 2, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
    { weight: 2, arbitrary: fc.string({ maxLength: 12 }) },
  );
  const times = fc.oneof({ weight: 15, arbitrary: fc.constant(1) }, fc.integer({ min: 2, max: 40 }));
  const repeated = fc.tuple(fragment, times).map(([text, count]) => text.repeat(count));
  return fc.array(repeated, { maxLength: 25, size: 'max' }).map((parts) => parts.join(''));
}

/** Set SEED to try other cases. */
export const seeded = (numRuns) => ({ seed: Number(process.env.SEED ?? 1), numRuns });
