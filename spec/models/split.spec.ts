import * as fc from 'fast-check';
import { createModel, loadModel } from '../../lib';
import { added, sentencePiece, WORD_PIECE } from '../support/definitions';
import { hardText, seeded } from '../support/hard-text';
import { DEMO, definitionIn, demoOracle, oracle } from '../support/models';

const BERT = {
  ...WORD_PIECE,
  added_tokens: [added('[CLS]', { id: 5, special: true }), added('[SEP]', { id: 6, special: true })],
  post_processor: { type: 'BertProcessing', cls: ['[CLS]', 5], sep: ['[SEP]', 6] },
};
const ROBERTA = {
  ...JSON.parse(definitionIn(DEMO)),
  post_processor: {
    type: 'RobertaProcessing',
    cls: ['!', 3],
    sep: ['"', 4],
    trim_offsets: true,
    add_prefix_space: false,
  },
};
const MERGES = [
  ['▁', 'a'],
  ['a', 'b'],
  ['▁a', 'b'],
];

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
const boundsOf = (text) => [...[...graphemes.segment(text)].map(({ index }) => index), text.length];
const texts = hardText(['ab', ' ab', 'abab', '. A', '\n\n']);

describe.each([
  ['byte-level BPE', definitionIn(DEMO), 120],
  ['trimmed offsets', JSON.stringify(ROBERTA), 60],
  ['byte fallback', JSON.stringify(sentencePiece({ merges: MERGES })), 60],
  ['WordPiece', JSON.stringify(BERT), 30],
])('with %s', (_, definition, runs) => {
  const count = async (text, special?) => (await rust.encode(text, special)).length;
  let model;
  let rust;
  beforeAll(async () => {
    model = await createModel({ 'tokenizer.json': definition }, { rebuildTokenizer: false });
    rust = oracle(definition);
  });

  it('split covers the text with chunks that fit, in whole characters', async () => {
    const sizes = fc.tuple(fc.integer({ min: 8, max: 60 }), fc.constantFrom(0, 0, 1, 3, 7));
    const property = fc.property(texts, sizes, async (text, [maxTokens, overlap]) => {
      const bounds = boundsOf(text);
      let last = { start: -1, end: 0 };
      for (const chunk of await model.split(text, { maxTokens, overlap })) {
        const { start, end } = chunk;
        expect(chunk.text).toBe(text.slice(start, end));
        expect([chunk.text.isWellFormed(), start > last.start, start <= last.end, end > last.end]).not.toContain(false);
        expect(await count(chunk.text)).toBeLessThanOrEqual(maxTokens);
        if (overlap === 0) expect(start).toBe(last.end);
        else expect(await count(text.slice(start, last.end), false)).toBeLessThanOrEqual(overlap);
        if (!bounds.includes(end))
          expect(await count(graphemes.segment(text).containing(end).segment)).toBeGreaterThan(maxTokens);
        last = chunk;
      }
      expect(last.end).toBe(text.length);
    });
    await fc.assert(property, seeded(runs));
  });

  it('truncate finds the start that trying every one finds', async () => {
    const property = fc.property(texts, fc.integer({ min: 2, max: 40 }), async (whole, maxTokens) => {
      const text = [...whole].slice(0, 120).join('');
      const starts = boundsOf(text).map((end) => text.slice(0, end));
      const counts = await Promise.all(starts.map((start) => count(start)));
      expect(await model.truncate(text, { maxTokens })).toBe(starts[counts.findLastIndex((n) => n <= maxTokens)]);
    });
    await fc.assert(property, seeded(runs));
  });

  it('encodes a pair as the Rust library does', async () => {
    const expected = (await rust.rust.encode('ab a', 'b ab')).getIds();
    expect([...(await model.encode('ab a', { pair: 'b ab' }))]).toEqual(expected);
  });

  it('takes an empty document for none, as transformers does', async () => {
    expect([...(await model.encode('ab a', { pair: '' }))]).toEqual(await rust.encode('ab a'));
  });
});

describe('on the demo model', () => {
  let model;
  beforeAll(async () => {
    model = await loadModel(DEMO, { maxModelLen: 30 });
  });

  it.each([
    ['a paragraph', 'One. Two.\n\n', 'Three. Four and', ' five and six'],
    ['a paragraph with CRLF', 'One.\r\n\r\n', 'Three. Four and', ' five and six'],
    ['a sentence, not a wrapped line', 'One is\nhere. ', 'Two is\nnot far', ' from it at all'],
    ['a Japanese sentence', 'これは本です。', 'あれは', '何ですか'],
    ['a line', 'a = 1\n', 'b = 2 + 3', ' + 4 + 5'],
    ['a space', 'see the ', 'well-known', '-and-loved'],
    ['a word', 'alpha/', 'gammadel', 'taepsilonzeta'],
  ])('split prefers %s', async (_, first, alsoFits, rest) => {
    const maxTokens = (await demoOracle.encode(first + alsoFits)).length;
    expect((await model.split(first + alsoFits + rest, { maxTokens }))[0].text).toBe(first);
  });

  it('overlaps by whole words', async () => {
    const text = 'the cat is on the mat and '.repeat(20);
    const chunks = await model.split(text, { maxTokens: 20, overlap: 8 });
    for (const [at, { start }] of chunks.slice(1).entries())
      expect([start < chunks[at].end, text[start - 1]]).toEqual([true, ' ']);
  });

  it('goes by the context length, unless told', async () => {
    const text = 'the cat '.repeat(50);
    expect(await model.split(text)).toEqual(await model.split(text, { maxTokens: 30 }));
    expect(await model.truncate(text)).toBe(await model.truncate(text, { maxTokens: 30 }));
  });

  it('splits a long text on a worker', async () => {
    const text = 'The cat sat. '.repeat(30_000);
    const chunks = await model.split(text, { maxTokens: 500 });
    expect(chunks.map((chunk) => chunk.text).join('')).toBe(text);
  });

  it('refuses a limit that has no room for one character', async () => {
    await expect(model.split('a𠀀', { maxTokens: 1 })).rejects.toMatchObject({ code: 'context_length_exceeded' });
  });
});
