import * as fc from 'fast-check';
import { loadModel } from '../../lib';
import { openTokenizer } from '../../lib/tokenizer';
import { hardText, seeded } from '../support/hard-text';
import { definitionIn, oracle, realFolder } from '../support/models';
import { dataOf, encoderOf } from '../support/tokenizers';

describe.each(['qwen3', 'llama3_1', 'gptoss', 'deepseek_v3', 'gemma3', 'llama2', 'mistral_nemo'])('%s', (name) => {
  let model;
  let expected;
  let addedTokens;
  let size;

  beforeAll(async () => {
    const loading = loadModel(realFolder(name), { rebuildTokenizer: false });
    const definition = definitionIn(realFolder(name));
    expected = oracle(definition);
    addedTokens = JSON.parse(definition).added_tokens;
    size = expected.rust.getVocabSize(true);
    model = await loading;
  });

  afterAll(() => {
    model = expected = undefined;
  });

  it('is served by our engine', () => expect(model.engine).toBe('bpe'));

  it('encodes hard text and added tokens as the Rust library does', async () => {
    const step = Math.ceil(addedTokens.length / 150);
    const tokens = addedTokens.filter((_, at) => at % step === 0 || at > addedTokens.length - 20);
    const texts = hardText(tokens.flatMap(({ content }) => [content, content.slice(0, -1).toWellFormed()]));
    await fc.assert(
      fc.property(texts, fc.boolean(), async (text, addSpecialTokens) => {
        expect([...(await model.encode(text, { addSpecialTokens }))]).toEqual(
          await expected.encode(text, addSpecialTokens),
        );
      }),
      seeded(600),
    );
  });

  it('encodes pieces of many thousand characters', async () => {
    const mixed = (await fc.sample(fc.constantFrom(...'etaoinsh'), seeded(9000))).join('');
    const runs = ['a', ' ', '=', '-=', '\n', '中', 'ab', '0', '\u0301\u0323'].map((unit) => unit.repeat(5003));
    for (const text of [mixed, ...runs])
      expect([...(await model.encode(`x${text}y`))]).toEqual(await expected.encode(`x${text}y`));
  });

  if (name === 'qwen3')
    it('gives the same ids for words that its caches have kept, and for those that they have dropped', async () => {
      const letters = (await fc.sample(fc.constantFrom(...'etaoinshrdlu'), seeded(80_000))).join('');
      const words = Array.from({ length: 75_000 }, (_, at) => ` ${letters.slice(at, at + 16 + (at % 50))}`);
      const texts = Array.from({ length: 75 }, (_, at) => words.slice(1000 * at, 1000 * (at + 1)).join(''));
      const ids = await Promise.all(texts.map(async (text) => (await expected.encode(text)).join()));
      const there = [...texts.keys()];
      for (const at of [...there, ...there.toReversed()]) expect((await model.encode(texts[at])).join()).toBe(ids[at]);
    });

  it('gives the same offsets', async () => {
    const encode = encoderOf(dataOf(model).tokenizer);
    await fc.assert(
      fc.property(hardText([addedTokens.at(-1).content, '❤️']), fc.boolean(), async (text, addSpecialTokens) => {
        const { offsets } = await encode(text, { addSpecialTokens, offsets: true });
        expect([...offsets]).toEqual(
          (await expected.rust.encode(text, null, { addSpecialTokens })).getOffsets().flat(),
        );
      }),
      seeded(400),
    );
  });

  it('decodes any sequence of ids', async () => {
    const id = fc.oneof(fc.nat(size - 1), fc.nat(1300), fc.constantFrom(...addedTokens.map((token) => token.id)));
    await fc.assert(
      fc.property(fc.array(id, { maxLength: 30, size: 'max' }), fc.boolean(), async (ids, skipSpecialTokens) => {
        expect(await model.decode(ids, { skipSpecialTokens })).toBe(await expected.decode(ids, skipSpecialTokens));
      }),
      seeded(600),
    );
  });

  it('has the same pieces', () => {
    const tokenizer = openTokenizer(dataOf(model).tokenizer);
    const ids = Array.from({ length: size + 2 }, (_, id) => id);
    expect(ids.filter((id) => tokenizer.piece(id) !== (expected.rust.idToToken(id) ?? undefined))).toEqual([]);
  });
});
