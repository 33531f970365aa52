import fc from 'fast-check';
import { nfcNormalizer } from 'tokenizers';
import { toNfc } from '../../../lib/tokenizer/bpe/nfc';
import { hardText, seeded } from '../../support/hard-text';

const rust = nfcNormalizer();
const agrees = (text) => void expect(toNfc(text)).toBe(rust.normalizeString(text));

it.each(['a\u1df6\u0323', '\u{11935}\u{11930}', 'e\u0301\u{323b0}\u0301'])(
  'keeps to the older Unicode data for %j',
  agrees,
);

it('normalizes hard text', () => fc.assert(fc.property(hardText(), agrees), seeded(500)));

it('orders long runs of marks', () => {
  const marks = [...'\u0301\u0323\u0334\u0345\u0344\u0f73\u05b0\u093c\u0bbe\u0bc6\u1df6\u{1d165}\u{1d16d}'];
  const run = fc
    .subarray(marks, { minLength: 1 })
    .chain((some) => fc.array(fc.constantFrom(...some), { minLength: 60, maxLength: 400, size: 'max' }));
  const text = fc.tuple(fc.constantFrom('a', 'ậ', '', '\u0b95'), run).map(([base, it]) => base + it.join(''));
  fc.assert(
    fc.property(text, text, (first, second) => agrees(first + second)),
    seeded(150),
  );
  agrees(`a${'\u0301\u0323\u0334'.repeat(3000)}`);
});
