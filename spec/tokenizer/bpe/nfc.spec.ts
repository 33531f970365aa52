import * as fc from 'fast-check';
import { nfcNormalizer } from 'tokenizers';
import { toNfc } from '../../../lib/tokenizer/bpe/nfc';
import { hasOnlyStableCharacters } from '../../../lib/tokenizer/bpe/run/stable-characters';
import { asDataView } from '../../../lib/tokenizer/shared-array';
import { hardText, seeded } from '../../support/hard-text';

const rust = nfcNormalizer();
const agrees = (text) => void expect(toNfc(text)).toBe(rust.normalizeString(text));

it.each(['a\u1df6\u0323', '\u{11935}\u{11930}', 'e\u0301\u{323b0}\u0301'])(
  'keeps to the older Unicode data for %j',
  agrees,
);

it('normalizes hard text', () => fc.assert(fc.property(hardText(), agrees), seeded(500)));

it('orders long runs of marks', async () => {
  const marks = [...'\u0301\u0323\u0334\u0345\u0344\u0f73\u05b0\u093c\u0bbe\u0bc6\u1df6\u{1d165}\u{1d16d}'];
  const run = fc
    .subarray(marks, { minLength: 1 })
    .chain((some) => fc.array(fc.constantFrom(...some), { minLength: 60, maxLength: 400, size: 'max' }));
  const text = fc.tuple(fc.constantFrom('a', 'ậ', '', '\u0b95'), run).map(([base, it]) => base + it.join(''));
  await fc.assert(
    fc.property(text, text, (first, second) => agrees(first + second)),
    seeded(150),
  );
  agrees(`a${'\u0301\u0323\u0334'.repeat(3000)}`);
});

describe('the quick check on bytes', () => {
  const passes = (text) =>
    hasOnlyStableCharacters(asDataView(Buffer.from(`${text}\u0301 is past the end`)), 0, Buffer.byteLength(text));

  it('passes no character that NFC may replace, move or join to the one before', () => {
    const all = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter((it) =>
      it.isWellFormed(),
    );
    const joiners = new Set(
      all.filter((it) => it.normalize('NFC') === it).flatMap((it) => [...it.normalize('NFD')].slice(1)),
    );
    const passed = all.filter(passes);
    expect(passed.length).toBeGreaterThan(55_000);
    expect(passed.filter((it) => joiners.has(it))).toEqual([]);
    // A mark of any class would swap places with one of these.
    const text = passed.map((it) => `\u0345${it}\u0334`).join(' ');
    expect(rust.normalizeString(text) === text).toBe(true);
  });

  it('finds a mark wherever it stands', () => {
    for (let at = 0; at < 20; at++) {
      expect(passes(`${'a'.repeat(at)}“é”`)).toBe(true);
      expect(passes(`${'a'.repeat(at)}\u0301${'b'.repeat(19 - at)}`)).toBe(false);
    }
  });
});
