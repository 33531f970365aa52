import * as fc from 'fast-check';
import { BYTE_LEVEL, byteLevel, sentencePiece } from '../../support/definitions';
import { hardText, seeded } from '../../support/hard-text';
import { oracle } from '../../support/models';
import { encoderOf, prepare } from '../../support/tokenizers';

const merges = [
  ['a', 'a'],
  ['aa', 'a'],
];
const digitsFirst = { type: 'Sequence', pretokenizers: [{ type: 'Digits', individual_digits: true }, BYTE_LEVEL] };

it.each([
  ['one pattern', byteLevel({ merges, normalizer: { type: 'NFC' } })],
  ['two patterns', byteLevel({ merges, pre_tokenizer: digitsFirst })],
  ['no pattern', sentencePiece({ merges })],
])('gives the ids and offsets of the Rust library across windows, with %s', async (_, definition) => {
  const [encode, { rust }] = [encoderOf(await prepare(definition)), oracle(definition)];
  const mixed = (await fc.sample(hardText(), seeded(300))).join('').toWellFormed();
  const text = `${mixed.repeat(Math.ceil(50_000 / mixed.length))}${'a'.repeat(600_001)}${mixed}`;
  const [{ ids, offsets }, expected] = [await encode(text, { offsets: true }), await rust.encode(text)];
  expect(ids.join() === expected.getIds().join()).toBe(true);
  expect(offsets.join() === expected.getOffsets().join()).toBe(true);
});

it("keeps the words of more models apart than the thread's cache has shares", async () => {
  const definitions = Array.from({ length: 20 }, (_, at) =>
    byteLevel({ merges: [...[...'bcdefghijklmnopqrstu'.slice(0, at)].map((it) => [it, it]), ['a', 'a']] }),
  );
  const encoders = await Promise.all(definitions.map(async (definition) => encoderOf(await prepare(definition))));
  const expected = await Promise.all(definitions.map((definition) => oracle(definition).encode('aa')));
  for (const at of await fc.sample(fc.nat(19), seeded(200)))
    expect([...(await encoders[at]('aa')).ids]).toEqual(expected[at]);
});

it('gives words of every length and count of ids the same ids each time that they come', async () => {
  const definition = byteLevel({ merges });
  const [encode, rust] = [encoderOf(await prepare(definition)), oracle(definition)];
  const word = fc.string({ unit: fc.constantFrom(...'aaaaaaabé😀\x7f'), minLength: 1, maxLength: 20, size: 'max' });
  const text = (await fc.sample(word, seeded(3000))).join(' ');
  const expected = (await rust.encode(text)).join();
  for (let round = 0; round < 3; round++) expect((await encode(text)).ids.join() === expected).toBe(true);
});
