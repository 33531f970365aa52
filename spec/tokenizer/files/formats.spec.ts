import { createModel } from '../../../lib';
import { filesOf, models, prompts } from './support';

const load = (files, settings = {}) => createModel(files, { workers: 0, ...settings });
const encode = async (model, text) => [...(await model.encode(text))];

const TEKKEN = JSON.parse(filesOf('tekken v13')['tekken.json'].toString());
const SENTENCEPIECE = filesOf('sentencepiece v3')['tokenizer.model.v3'];
const RANKS = filesOf('tiktoken.model, Kimi')['tiktoken.model'].toString();
const GPT2 = filesOf('vocab.json, GPT-2');

async function expectRecorded(name, files) {
  const model = await load(files);
  for (const [at, prompt] of prompts.entries())
    expect(await encode(model, prompt)).toEqual(models[name].prompts[at].tokens);
}

test("Mistral's file alone is a Mistral model", () => expectRecorded('tekken v13', { 'tekken.json': TEKKEN }));

test.each([
  ['tekken v13', 'tekken.json'],
  ['tiktoken.model, Kimi', 'tiktoken.model'],
  ['vocab.json, GPT-2', 'merges.txt'],
  ['vocab.json, GPT-2', 'vocab.json'],
])("%s: %s may have a byte-order mark and Windows' line ends", (name, file) => {
  const files = filesOf(name);
  return expectRecorded(name, { ...files, [file]: `\ufeff${files[file].toString().replaceAll('\n', '\r\n')}` });
});

const tekkenWith = (config) => ({ 'tekken.json': { ...TEKKEN, config: { ...TEKKEN.config, ...config } } });

test.each([
  [{ 'tekken.json': '{"vocab": [' }, /tekken\.json cannot be used/],
  [{ 'tekken.json': 'null' }, /lacks a vocab/],
  [tekkenWith({ default_vocab_size: 1e9 }), /does not have the size/],
  [tekkenWith({ default_num_special_tokens: 1e9 }), /number of special tokens/],
  [tekkenWith({ pattern: '.' }), /split pattern/],
  [{ 'tokenizer.model.v3': SENTENCEPIECE.subarray(0, 1000) }, /not a whole SentencePiece model/],
  [{ 'tokenizer.model': '<html>' }, /not a whole SentencePiece model/],
  [{ 'tokenizer.model': Buffer.from('0a030a016112021801', 'hex') }, /not a BPE model/],
  [{ 'tiktoken.model': `${RANKS}QQ== 0` }, /its line \d+ is not a token/],
  [{ 'tiktoken.model': '' }, /its line 1 /],
  [{ ...GPT2, 'merges.txt': 'one' }, /vocab\.json with merges\.txt cannot be used/],
  [{ 'vocab.json': GPT2['vocab.json'] }, /no tokenizer\.json/],
])('names what is wrong with damaged files %#', (files, message) =>
  expect(load(files)).rejects.toMatchObject({ code: 'model_unavailable', message: expect.stringMatching(message) }),
);

test('refuses chats, and not prompts, in a version of the format that is not known', async () => {
  const model = await load(tekkenWith({ version: 'v99' }));
  expect(await encode(model, prompts[0])).toEqual(models['tekken v13'].prompts[0].tokens);
  const chat = model.tokenizeChat({ messages: [{ role: 'user', content: 'Hi' }] });
  await expect(chat).rejects.toMatchObject({ uncountable: true, message: expect.stringContaining('v99') });
});

describe("Kimi's slices", () => {
  const [A, B, SPACE, AB, END] = [97, 98, 32, 256, 257];
  const line = (bytes, rank) => `${Buffer.from(bytes).toString('base64')} ${rank}\n`;
  const files = {
    'tiktoken.model': [...Array.from({ length: 256 }, (_, byte) => [byte]), 'ab'].map(line).join(''),
    'tokenizer_config.json': { added_tokens_decoder: { [END]: { content: '<e>' } } },
  };
  const times = (count, ...ids) => Array(count).fill(ids).flat();

  test.each([
    ['end after a run of 25,000', `b${'ab'.repeat(12_501)}`, [B, ...times(12_499, AB), A, B, AB]],
    ['are measured from a listed token', `<e>${'ab'.repeat(12_501)}`, [END, ...times(12_501, AB)]],
    ['end after 400,000 characters', 'ab '.repeat(133_334), [...times(133_333, AB, SPACE), A, B, SPACE]],
  ])('%s', async (_name, text, ids) => {
    expect(String(await encode(await load(files), text))).toBe(String(ids));
  });
});

test("counts a Kimi model's chats, but not tools, which its own code rewrites", async () => {
  const model = await load({
    'tiktoken.model': RANKS,
    'tokenization_kimi.py': '',
    'tokenizer_config.json': {
      tokenizer_class: 'TikTokenTokenizer',
      auto_map: { AutoTokenizer: ['tokenization_kimi.TikTokenTokenizer', null] },
      chat_template: '{{ messages[0].content }}',
    },
  });
  const messages = [{ role: 'user', content: '!' }];
  expect([...(await model.tokenizeChat({ messages })).tokens]).toEqual([0x21]);
  const withTools = model.tokenizeChat({ messages, tools: [{ type: 'function', function: { name: 'f' } }] });
  await expect(withTools).rejects.toMatchObject({ code: 'unsupported_content', param: 'tools' });
});
