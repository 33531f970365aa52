import * as fc from 'fast-check';
import { byteLevel, sentencePiece } from '../../support/definitions';
import { seeded } from '../../support/hard-text';
import { oracle } from '../../support/models';
import { encoderOf, prepare } from '../../support/tokenizers';
import { referenceEncoder } from './reference';

// These share lead and trailing bytes, so that merges of parts of characters compete.
const LETTERS = [...'abéè中丸席𠀀'];
const spellBytes = oracle(byteLevel()).rust.getPreTokenizer();
const bytesOf = (text) => spellBytes.preTokenizeString(text).flatMap(([word]) => [...word]);

/** Merges of neighbours in a sample, as a trainer makes them, but with some ranks swapped as no trainer would. */
function train(symbols, picks, swaps) {
  const merges = [];
  for (const pick of picks) {
    if (symbols.length < 2) break;
    const [left, right] = symbols.slice(pick % (symbols.length - 1));
    merges.push([left, right]);
    for (let at = 0; at < symbols.length - 1; at++)
      if (symbols[at] === left && symbols[at + 1] === right) symbols.splice(at, 2, left + right);
  }
  for (const pair of swaps) {
    const [from, to] = pair.map((index) => index % merges.length);
    [merges[from], merges[to]] = [merges[to], merges[from]];
  }
  return merges;
}

const word = (letters, maxLength) =>
  fc.array(fc.constantFrom(...letters), { minLength: 3, maxLength, size: 'max' }).map((it) => it.join(''));

const casesOf = (alphabets) =>
  alphabets.chain((letters) =>
    fc.record({
      sample: word(letters, 80),
      picks: fc.array(fc.nat(), { minLength: 1, maxLength: 40, size: 'max' }),
      swaps: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 12 }),
      texts: fc.array(word([...letters, ...letters, ' '], 40), { minLength: 15, maxLength: 15 }),
      long: word(letters, 200),
    }),
  );

const scripts = casesOf(fc.subarray(LETTERS, { minLength: 1, maxLength: 4 }));
const identifiers = casesOf(fc.constantFrom([...'aB'], [...'aabB'], [...'abbAB']));
const bytes = (sample, picks, swaps) => byteLevel({ merges: train(bytesOf(sample), picks, swaps) });
const characters = (sample, picks, swaps) => sentencePiece({ merges: train([...sample], picks, swaps) });
const ignoringMerges = (...training) => {
  const definition = bytes(...training);
  return { ...definition, model: { ...definition.model, ignore_merges: true } };
};

it.each([
  ['bytes', bytes, scripts],
  ['characters', characters, scripts],
  ['camel case in bytes', bytes, identifiers],
  ['camel case in characters', characters, identifiers],
  ['camel case under ignore_merges', ignoringMerges, identifiers],
])('merges %s as the reference encoder and the Rust library do, in any vocabulary', async (_, define, cases) => {
  await fc.assert(
    fc.property(cases, async ({ sample, picks, swaps, texts, long }) => {
      const definition = define(sample, picks, swaps);
      const data = await prepare(definition);
      const [encode, reference, expected] = [encoderOf(data), referenceEncoder(definition), oracle(definition)];
      expect(data.engine).toBe('bpe');
      for (const text of [sample, long, ...texts]) expect([...(await encode(text)).ids]).toEqual(reference(text));
      for (const text of [sample, ...texts, (long + sample).repeat(30)])
        expect((await encode(text)).ids.join()).toBe((await expected.encode(text)).join());
    }),
    seeded(60),
  );
});

it('lets the end of a long piece change its start', async () => {
  // Each pair outranks the one before it, so merging runs from right to left across every window.
  const symbols = Array.from({ length: 4001 }, (_, at) => String.fromCodePoint(0x4e00 + at));
  const merges = symbols.slice(1).map((right, at) => [symbols[at], right]);
  const definition = sentencePiece({ merges: merges.reverse() });
  const encode = encoderOf(await prepare(definition));
  const text = symbols.join('');
  expect([...(await encode(text)).ids]).toEqual(await oracle(definition).encode(text));
});
