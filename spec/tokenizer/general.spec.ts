import * as fc from 'fast-check';
import { createModel } from '../../lib';
import { partsOf } from '../../lib/tokenizer/general/parts';
import { ALPHABET, added, BYTE_LEVEL, byteLevel, split, WORD_PIECE } from '../support/definitions';
import { hardText, seeded } from '../support/hard-text';
import { oracle } from '../support/models';
import { encoderOf, prepare } from '../support/tokenizers';

const ENDS = { type: 'BertProcessing', cls: ['[CLS]', 90], sep: ['[SEP]', 91] };
const metaspace = (more) => ({ type: 'Metaspace', replacement: '▁', prepend_scheme: 'always', split: true, ...more });
const unigram = (stages) => ({
  version: '1.0',
  added_tokens: [],
  post_processor: ENDS,
  pre_tokenizer: metaspace(),
  model: {
    type: 'Unigram',
    unk_id: 0,
    vocab: ['<unk>', '▁', 'a', 'b', 'é', '▁a', 'ab', '▁b', 'b▁a', 'a▁b'].map((piece, at) => [piece, -1 - 1 / (at + 1)]),
  },
  ...stages,
});
const BERT_NORMALIZER = { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, lowercase: true };
const SQUEEZE = [
  { type: 'NFKC' },
  { type: 'Strip', strip_left: false, strip_right: true },
  { type: 'Replace', pattern: { Regex: ' {2,}' }, content: '▁' },
];

it.each([
  ["BERT's stages", true, { ...WORD_PIECE, normalizer: BERT_NORMALIZER, post_processor: ENDS }],
  ["SentencePiece's stages", true, unigram({ normalizer: { type: 'Sequence', normalizers: SQUEEZE } })],
  ['a space before the first word only', true, unigram({ pre_tokenizer: metaspace({ prepend_scheme: 'first' }) })],
  ['no split at spaces', false, unigram({ pre_tokenizer: metaspace({ split: false }) })],
  ['a token with a space', false, unigram({ added_tokens: [added('b a')] })],
  ['a token that takes the next space', false, unigram({ added_tokens: [added('ab', { rstrip: true })] })],
  ['a prefix', false, unigram({ normalizer: { type: 'Prepend', prepend: 'b' } })],
])('gives the ids of the whole for a long text with %s', async (_, cuts, definition) => {
  const data = await prepare(definition);
  expect(data).toMatchObject({ engine: 'general', cutsAtSpaces: cuts });
  const [encode, expected] = [encoderOf(data), oracle(definition)];
  await fc.assert(
    fc.property(hardText(['ab', 'b a', '  ']), fc.boolean(), async (sample, addSpecialTokens) => {
      const text = `${sample}ab ab é `.repeat(20_000 / (sample.length + 8) + 2);
      expect(partsOf(text).length).toBeGreaterThan(1);
      const { ids } = await encode(text, { addSpecialTokens });
      expect(ids.join()).toBe((await expected.encode(text, addSpecialTokens)).join());
    }),
    seeded(4),
  );
});

it('encodes a pair', async () => {
  const definition = { ...WORD_PIECE, post_processor: ENDS };
  const model = await createModel({ 'tokenizer.json': definition });
  const expected = await oracle(definition).rust.encode('ab', 'b a', { addSpecialTokens: true });
  expect([...(await model.encode('ab', { pair: 'b a' }))]).toEqual(expected.getIds());
});

it('encodes each segment by itself, and leaves special tokens as text where asked', async () => {
  const pre_tokenizer = { type: 'Sequence', pretokenizers: [split('(?<=q)'), BYTE_LEVEL] };
  const stages = { pre_tokenizer, symbols: [...ALPHABET, '<in>'], post_processor: ENDS };
  const added_tokens = [added('<in>', { special: true }), added('<s>', { special: true }), added('<r>')];
  const data = await prepare(byteLevel({ ...stages, added_tokens }));
  const [plain, full] = [oracle(byteLevel(stages)), oracle(byteLevel({ ...stages, added_tokens }))];
  const segments = [{ text: '<in><s><r>', parsesSpecial: false }, { id: 7 }, { text: '<s>', parsesSpecial: true }];
  expect(data.engine).toBe('general');
  expect([...(await encoderOf(data)(segments, { addSpecialTokens: true })).ids]).toEqual([
    90,
    ...(await plain.encode('<in><s>', false)),
    ...(await full.encode('<r>', false)),
    7,
    ...(await full.encode('<s>', false)),
    91,
  ]);
});
