// Models of the general engine: files that make it panic, many models, and large ones that come and go.
// LARGE_MODEL names a folder to use in place of the generated large model.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { corpus } from '../corpus.mjs';
import { folderOf } from '../inputs.mjs';
import { median, printTable } from '../support.mjs';
import { bytesOf, check, times, withHost } from './host.mjs';
import { largestDuring, residentOf, runTrials, timed } from './trial.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'tokenize-router-stress-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));

function save(name, definition) {
  mkdirSync(join(scratch, name));
  writeFileSync(join(scratch, name, 'tokenizer.json'), JSON.stringify({ version: '1.0', ...definition }));
  return join(scratch, name);
}

// Gemma's pieces make vocabularies as large as BERT's and XLM-R's.
const pieces = Object.keys(JSON.parse(readFileSync(`${folderOf('gemma3')}/tokenizer.json`)).model.vocab);
const wordPiece = (size, stages) => ({
  normalizer: { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, lowercase: true },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  model: {
    type: 'WordPiece',
    unk_token: '<unk>',
    continuing_subword_prefix: '##',
    max_input_chars_per_word: 100,
    vocab: Object.fromEntries(pieces.slice(0, size).map((piece, id) => [piece.replace('▁', '##'), id])),
  },
  ...stages,
});
const large =
  process.env.LARGE_MODEL ??
  save('large', {
    pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always' },
    model: {
      type: 'Unigram',
      unk_id: 3,
      vocab: pieces.slice(0, 250_000).map((piece, id) => [piece, -Math.log(id + 2)]),
    },
  });
const small = times(17, (at) => save(`small${at}`, wordPiece(30_000 + at)));

const flags = { single_word: false, lstrip: false, rstrip: false, normalized: true, special: false };
const before = (stage) => ({ normalizer: { type: 'Sequence', normalizers: [stage, { type: 'Lowercase' }] } });
const FAULTY = {
  emoji: { added_tokens: ['❤️', '\ufe0f'].map((content, at) => ({ id: 30_000 + at, content, ...flags })) },
  replace: before({ type: 'Replace', pattern: { Regex: 'x*' }, content: 'y' }),
  prepend: before({ type: 'Prepend', prepend: '' }),
  split: { pre_tokenizer: { type: 'Split', pattern: { Regex: '(a+)+$' }, behavior: 'Isolated', invert: false } },
};

const english = await corpus('english', 'test');
const textOf = (length) =>
  english
    .repeat(Math.ceil(length / english.length))
    .slice(0, length)
    .toWellFormed();
const load = (send, name, folder) => send(`/load?${new URLSearchParams({ name, folder })}`);
const ask = (send, model, prompt) => send('/tokenize', bytesOf({ model, prompt }));

await runTrials('The general engine', {
  'Four files that make the Rust library panic': {
    prepare: (send) => load(send, 'sound', small[0]),
    async attack(send) {
      const replies = [];
      for (const [name, stages] of Object.entries(FAULTY)) {
        const loaded = await load(send, name, save(name, wordPiece(30_000, stages)));
        const calls = [ask(send, 'sound', textOf(1e5)), ask(send, name, `你好 ${'a'.repeat(60)}!`)];
        const [sound, faulty] = await Promise.all(calls);
        check(sound.status === 200, `a panic of "${name}" cost another client its reply`);
        replies.push(loaded.status === 200 ? faulty : loaded);
      }
      return replies;
    },
    expected: [500, 503],
  },
  '2 MB of `!`, which would take 1.3 GB': {
    prepare: (send) => load(send, 'small', small[0]),
    attack: async (send) => [await ask(send, 'small', '!'.repeat(2e6))],
    expected: [413],
  },
  '17 models in rotation': {
    prepare: (send) => Promise.all(small.map((folder, at) => load(send, at, folder))),
    async attack(send) {
      const replies = [];
      for (let at = 0; at < 1700; at++) replies.push(await ask(send, `${at % 17}`, textOf(1000)));
      return replies;
    },
    expected: [200],
  },
  'Four texts of 2 MB for a large model': {
    prepare: (send) => load(send, 'large', large),
    attack: (send) => Promise.all(times(4, () => ask(send, 'large', textOf(2e6)))),
    expected: [200],
  },
});

await withHost(async (send) => {
  const { pid } = (await send('/memory')).json();
  const start = await residentOf(pid);
  const durations = [];
  let peak = 0;
  for (let round = 0; round < 5; round++) {
    peak = Math.max(peak, await largestDuring(load(send, 'large', large), 100, () => residentOf(pid)));
    for (let at = 0; at < 500; at++)
      durations.push(await timed(async () => check((await ask(send, 'large', 'Hello')).status === 200, 'no ids')));
    await send('/drop?name=large');
  }
  await send('/memory');
  await setTimeout(1000);
  const [end, duration] = [await residentOf(pid), median(durations)];
  check(peak < 800 && end < start + 100, `dropped models took ${peak} MB, and left ${end - start} MB`);
  check(duration < 1, `a small request took ${duration} ms`);
  printTable(
    'A large model loaded and dropped five times',
    ['At the start, MB', 'Most, MB', 'After, MB', 'A small request, ms'],
    [[start, peak, end, duration]],
  );
});
