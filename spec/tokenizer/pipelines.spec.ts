import * as fc from 'fast-check';
import { createModel } from '../../lib';
import { CL100K } from '../../lib/tokenizer/bpe/build/patterns';
import {
  ALPHABET,
  added,
  BYTE_LEVEL,
  byteLevel,
  replace,
  sentencePiece,
  split,
  WORD_PIECE,
} from '../support/definitions';
import { hardText, seeded } from '../support/hard-text';
import { oracle } from '../support/models';
import { encoderOf, prepare } from '../support/tokenizers';

const create = (definition) => createModel({ 'tokenizer.json': definition }, { workers: 0 });
const metaspace = (prepend_scheme, splits = false) => ({
  normalizer: null,
  pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme, split: splits },
});
const before = (stage) => ({ type: 'Sequence', pretokenizers: [stage, BYTE_LEVEL] });
const matchesOnly = (pattern) => before({ ...split(pattern), behavior: 'Removed', invert: true });
const place = (id) => ({ ['AB'.includes(id) ? 'Sequence' : 'SpecialToken']: { id, type_id: 0 } });
const template = (...single) => ({
  type: 'TemplateProcessing',
  single: single.map(place),
  pair: ['B', 'x', 'A'].map(place),
  special_tokens: { x: { id: 'x', ids: [7, 8], tokens: ['x', 'y'] } },
});

const PREPENDING = { type: 'Sequence', normalizers: [{ type: 'Prepend', prepend: '▁' }, replace(' ', '▁')] };
const NORMALIZED = [added('<s>', { normalized: true, special: true }), added('<r>', { special: true })];
const STRIPPING = [
  added('<s>', { lstrip: true }),
  added('<r>', { rstrip: true }),
  added('<s><r>', { normalized: true }),
];
const BYTE_MERGES = [[...'ab'], [...'Ġa'], [...'ĠĠ'], [...'11']];
const merges = [[...'▁a'], [...'ab'], [...'b▁'], [...'▁▁']];

const OURS = {
  'a space before the text': byteLevel({
    merges: BYTE_MERGES,
    pre_tokenizer: { ...BYTE_LEVEL, add_prefix_space: true },
    added_tokens: NORMALIZED,
  }),
  'single digits': byteLevel({
    merges: BYTE_MERGES,
    pre_tokenizer: before({ type: 'Digits', individual_digits: true }),
  }),
  'runs of digits': byteLevel({
    merges: BYTE_MERGES,
    pre_tokenizer: before({ type: 'Digits', individual_digits: false }),
  }),
  'a split that keeps only its matches': byteLevel({ merges: BYTE_MERGES, pre_tokenizer: matchesOnly(CL100K) }),
  'tokens that strip spaces': byteLevel({ merges: BYTE_MERGES, added_tokens: STRIPPING, normalizer: { type: 'NFC' } }),
  'bytes that have no token': byteLevel({
    merges: [[...'..'], [...'ab']],
    symbols: ALPHABET.filter((symbol) => !'ĄĀñ'.includes(symbol)),
  }),
  'an entry that no merge makes': byteLevel({ merges: BYTE_MERGES, symbols: [...ALPHABET, 'the', '中'] }),
  'the same with ignore_merges': byteLevel({ symbols: [...ALPHABET, 'the'], settings: { ignore_merges: true } }),
  'merges as strings': {
    ...byteLevel(),
    model: { ...byteLevel({ merges: BYTE_MERGES }).model, merges: ['#version: 0.2', 'a b'] },
  },
  'special tokens on both sides': byteLevel({ post_processor: template('x', 'A', 'x') }),
  "RoBERTa's special tokens": byteLevel({
    post_processor: {
      type: 'RobertaProcessing',
      cls: ['a', 1],
      sep: ['b', 2],
      trim_offsets: true,
      add_prefix_space: false,
    },
  }),
  'saved truncation': byteLevel({
    truncation: { direction: 'Right', max_length: 4, strategy: 'LongestFirst', stride: 0 },
  }),
  'normalized tokens after a prefix': sentencePiece({ merges, normalizer: PREPENDING, added_tokens: NORMALIZED }),
  'Metaspace first': sentencePiece({ merges, ...metaspace('first'), added_tokens: NORMALIZED }),
  'Metaspace always': sentencePiece({ merges, ...metaspace('always'), added_tokens: STRIPPING }),
  'Metaspace never': sentencePiece({ merges, ...metaspace('never') }),
};

const GENERAL = {
  WordPiece: WORD_PIECE,
  Unigram: {
    ...sentencePiece(),
    model: {
      type: 'Unigram',
      unk_id: 0,
      vocab: [
        ['<unk>', 0],
        ['a', -1],
        ['▁a', -1],
      ],
    },
  },
  'an unknown pattern': byteLevel({ merges: BYTE_MERGES, pre_tokenizer: before(split('a+?b')) }),
  'a split that drops text': byteLevel({ pre_tokenizer: matchesOnly('\\p{N}') }),
  'another normalizer': byteLevel({ normalizer: { type: 'NFKC' } }),
  'a single-word token': byteLevel({ added_tokens: [added('ab', { single_word: true })] }),
  'tokens that can overlap': byteLevel({ added_tokens: [...STRIPPING, added('  ')] }),
  'Metaspace that splits': sentencePiece({ merges, ...metaspace('always', true) }),
  'an unknown token': byteLevel({ symbols: ['a', 'b', '?'], settings: { unk_token: '?', fuse_unk: true } }),
  'ids with holes': { ...byteLevel(), model: { type: 'BPE', vocab: { a: 0, b: 2 }, merges: [] } },
};

describe.each([
  ['bpe', OURS],
  ['general', GENERAL],
])('the %s engine', (engine, definitions) => {
  it.each(Object.keys(definitions))('is exact with %s', async (name) => {
    const model = await create(definitions[name]);
    const expected = oracle(definitions[name]);
    expect(model.engine).toBe(engine);
    await fc.assert(
      fc.property(
        hardText(['<s>', '<r>', ' <s> ', ' <r> ', 'ab', 'b a', '.\x04.']),
        fc.boolean(),
        async (text, flag) => {
          const ids = await expected.encode(text, flag);
          expect([...(await model.encode(text, { addSpecialTokens: flag }))]).toEqual(ids);
          expect(await model.decode(ids, { skipSpecialTokens: flag })).toBe(await expected.decode(ids, flag));
        },
      ),
      seeded(120),
    );
  });
});

it.each(Object.keys(OURS))('gives the offsets and the pairs of the Rust library with %s', async (name) => {
  const encode = encoderOf(await prepare(OURS[name]));
  const { rust } = oracle(OURS[name]);
  const texts = hardText(['<s>', '<r>', ' <s> ', ' <r> ', 'ab', 'b a', '.\x04.']);
  await fc.assert(
    fc.property(texts, texts, fc.boolean(), async (text, pair, addSpecialTokens) => {
      const { offsets } = await encode(text, { addSpecialTokens, offsets: true });
      expect([...offsets]).toEqual((await rust.encode(text, null, { addSpecialTokens })).getOffsets().flat());
      const { ids } = await encode(text, { addSpecialTokens, pair });
      expect([...ids]).toEqual((await rust.encode(text, pair, { addSpecialTokens })).getIds());
    }),
    seeded(120),
  );
});

it('encodes each segment by itself, and leaves special tokens as text where asked', async () => {
  const added_tokens = [added('<s>', { special: true }), added('<r>')];
  const encode = encoderOf(await prepare(byteLevel({ added_tokens })));
  const [plain, full] = [oracle(byteLevel()), oracle(byteLevel({ added_tokens }))];
  const { ids } = await encode([
    { text: '<s><r>', parsesSpecial: false },
    { id: 7 },
    { text: '<s>', parsesSpecial: true },
  ]);
  expect([...ids]).toEqual([
    ...(await plain.encode('<s>')),
    ...(await full.encode('<r>')),
    7,
    ...(await full.encode('<s>')),
  ]);
});

it.each([
  ['no JSON', '{"model": ', /JSON/],
  ['no model', '{}', /no model/],
  ['an unknown stage', { ...WORD_PIECE, normalizer: { type: 'Unheard' } }, /cannot be used/],
  [
    'a null character map',
    { ...WORD_PIECE, normalizer: { type: 'Precompiled', precompiled_charsmap: null } },
    /crashed/,
  ],
  ['a merge out of the vocabulary', { model: { type: 'BPE', vocab: { a: 0 }, merges: ['a a'] } }, /cannot be used/],
  ['a missing special token', byteLevel({ post_processor: template('y', 'A') }), /crashed/],
])('refuses a file with %s, and the process lives', async (_, definition, message) => {
  await expect(create(definition)).rejects.toMatchObject({
    code: 'model_unavailable',
    message: expect.stringMatching(message),
  });
});
