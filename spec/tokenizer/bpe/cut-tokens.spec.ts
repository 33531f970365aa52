import * as fc from 'fast-check';
import { added, byteLevel, sentencePiece } from '../../support/definitions';
import { seeded } from '../../support/hard-text';
import { oracle } from '../../support/models';
import { prepare } from '../../support/tokenizers';

const spelling = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'<>ab '), minLength, maxLength, size: 'max' });
const token = fc.record({ content: spelling(1, 3), special: fc.boolean(), lstrip: fc.boolean(), rstrip: fc.boolean() });
const tokens = fc.uniqueArray(token, { minLength: 1, maxLength: 3, selector: ({ content }) => content });
const first = {
  normalizer: null,
  pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme: 'first', split: false },
};

it('names only tokens before which the Rust library encodes the two parts of any text as it does the whole', async () => {
  let cuts = 0;
  await fc.assert(
    fc.property(tokens, fc.boolean(), fc.array(spelling(0, 4), { minLength: 8 }), async (chosen, isBytes, texts) => {
      const added_tokens = chosen.map(({ content, ...flags }) => added(content, flags));
      const definition = isBytes ? byteLevel({ added_tokens }) : sentencePiece({ added_tokens, ...first });
      // Tokens that can overlap are for the general engine.
      fc.pre(!(chosen.some(({ rstrip }) => rstrip) && chosen.some(({ content }) => content[0] === ' ')));
      const { encode } = oracle(definition);
      for (const cut of (await prepare(definition)).tables.cutTokens) {
        for (const [at, before] of texts.entries()) {
          const after = cut + texts.at(at - 1);
          expect([...(await encode(before)), ...(await encode(after))]).toEqual(await encode(before + after));
          cuts++;
        }
      }
    }),
    seeded(150),
  );
  expect(cuts).toBeGreaterThan(100);
});
