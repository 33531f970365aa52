// Each chat format beside a Jinja template over the same vocabulary, and a chat with pictures beside its JSON.parse.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createModel } from '../dist/lib/index.js';
import { agentChat, smallChat, textSource } from './bodies.mjs';
import { folderOf } from './inputs.mjs';
import { median, printTable } from './support.mjs';

const ROUNDS = 21;
const [prose, code] = await Promise.all(['english', 'code'].map(textSource));
const fileOf = (vocabulary, name) => readFileSync(`${folderOf(vocabulary)}/${name}`, 'utf8');
const QWEN_TEMPLATE = JSON.parse(fileOf('qwen3', 'tokenizer_config.json')).chat_template;

const open = (vocabulary, files, settings) =>
  createModel({ 'tokenizer.json': fileOf(vocabulary, 'tokenizer.json'), ...files }, { workers: 0, ...settings });

/** Mistral NeMo's vocabulary in the file that it was converted from. */
function tekken() {
  const { model, pre_tokenizer } = JSON.parse(fileOf('mistral_nemo', 'tokenizer.json'));
  const pieces = Object.keys(model.vocab)
    .sort((a, b) => model.vocab[a] - model.vocab[b])
    .slice(1000);
  const bytes = new Map(pieces.slice(0, 256).map((symbol, byte) => [symbol, byte]));
  const base64 = (piece) => Buffer.from([...piece].map((symbol) => bytes.get(symbol))).toString('base64');
  const vocab = pieces.map((piece, rank) => ({ rank, token_bytes: base64(piece), token_str: null }));
  const sizes = { num_vocab_tokens: vocab.length, default_vocab_size: 131072, default_num_special_tokens: 1000 };
  return { config: { pattern: pre_tokenizer.pretokenizers[0].pattern.Regex, version: 'v7', ...sizes }, vocab };
}

/** The median milliseconds of each action, which take turns on bodies that are new each time. */
async function race(actions, makeBody, bodiesPerRound) {
  const rounds = actions.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, action] of actions.entries()) {
      const bodies = Array.from({ length: bodiesPerRound }, makeBody);
      const start = performance.now();
      for (const body of bodies) await action(body);
      rounds[index].push((performance.now() - start) / bodiesPerRound);
    }
  }
  return rounds.map(median);
}

// Mistral wants ids of nine letters and digits.
const agentBody = () => JSON.stringify(agentChat(prose, code)).replace(/call_(\d+)/g, (_, n) => n.padStart(9, 'c'));
const CHATS = [
  ['4.5 kB chat', () => JSON.stringify(smallChat(prose)), 50],
  ['150 kB agent', agentBody, 4],
];
const FORMATS = [
  ['Harmony', 'gptoss', { 'config.json': { model_type: 'gpt_oss' } }],
  ['DeepSeek V3.2', 'deepseek_v3', {}, { tokenizerMode: 'deepseek_v32' }],
  ['DeepSeek V4', 'deepseek_v3', {}, { tokenizerMode: 'deepseek_v4' }],
  ['DeepSeek V4.1', 'deepseek_v3', {}, { tokenizerMode: 'deepseek_v41' }],
  ['Mistral v7', 'mistral_nemo', { 'tekken.json': tekken() }, { tokenizerMode: 'mistral' }],
];

const rows = [];
for (const [name, vocabulary, files, settings] of FORMATS) {
  const models = [await open(vocabulary, files, settings), await open(vocabulary, {}, { chatTemplate: QWEN_TEMPLATE })];
  const counts = models.map((model) => (body) => model.count(body));
  for (const [chat, makeBody, bodiesPerRound] of CHATS) {
    const [own, jinja] = await race(counts, makeBody, bodiesPerRound);
    rows.push([`${name}, ${chat}`, own, jinja, own / jinja]);
  }
}
printTable('Counting a chat, ms', ['Format', 'Own format', "Qwen3's template", 'Ratio'], rows);

/** A PNG of 1920 by 1080 with noise for its pixels, in chunks of 8 kB as libpng writes them. */
function screenshot(bytes) {
  const chunk = (type, data) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(data.length);
    return Buffer.concat([length, Buffer.from(type), data, Buffer.alloc(4)]);
  };
  const pixels = Array.from({ length: bytes / 8192 }, () => chunk('IDAT', randomBytes(8192)));
  const header = chunk('IHDR', Buffer.from('00000780000004380802000000', 'hex'));
  const file = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), header, ...pixels, chunk('IEND', Buffer.of())]);
  return { type: 'image_url', image_url: { url: `data:image/png;base64,${file.toString('base64')}` } };
}

const vision = await open(
  'qwen3',
  {
    'config.json': { architectures: ['Qwen2_5_VLForConditionalGeneration'] },
    'preprocessor_config.json': { max_pixels: 12845056 },
  },
  { chatTemplate: QWEN_TEMPLATE, contentFormat: 'string' },
);
const pictureRows = [];
for (const count of [1, 8]) {
  const pictures = Array.from({ length: count }, () => screenshot(2 ** 20));
  const text = { type: 'text', text: prose(200) };
  const time = async (action, body) => (await race([action], () => Buffer.from(JSON.stringify(body)).toString(), 2))[0];
  const countChat = (body) => vision.count(body);
  const chat = { messages: [{ role: 'user', content: [...pictures, text] }] };
  const ignored = { messages: [{ role: 'user', content: [text] }], unread: pictures };
  const times = [await time(countChat, chat), await time(countChat, ignored), await time(JSON.parse, chat)];
  pictureRows.push([`${count} × 1 MiB PNG`, ...times]);
}
const header = ['Pictures', 'Counted', 'The same in a field that is not read', 'JSON.parse alone'];
printTable('Counting a chat with pictures, ms', header, pictureRows);
