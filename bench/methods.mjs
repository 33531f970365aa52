// A model's everyday methods, from 100 bytes to 2 MB: the median time of one call, with new text each time.
import { readFileSync } from 'node:fs';
import { createModel, loadModel } from 'tokenize-router';
import { textSource } from './bodies.mjs';
import { folderOf } from './inputs.mjs';
import { median, printTable } from './support.mjs';

const SIZES = { '100 B': 100, '10 kB': 1e4, '200 kB': 2e5, '2 MB': 2e6 };
const source = await textSource('english');
const prose = (size) => (size > 5e5 ? source(5e5) + prose(size - 5e5) : source(size));
const flat = (size) => Buffer.from(prose(size)).toString();
const chat = (size) => ({
  messages: Array.from({ length: Math.ceil(size / 500) }, (_, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    content: prose(Math.min(size, 500)),
  })),
});

const model = await loadModel(folderOf('qwen3'));
const definition = JSON.parse(readFileSync(`${folderOf('qwen3')}/tokenizer.json`, 'utf8'));
const general = await createModel({ 'tokenizer.json': { ...definition, normalizer: { type: 'NFKC' } } });

/** About half of an input's tokens, but enough for a turn. */
const half = (size) => ({ maxTokens: Math.max(1000, size / 10) });

const METHODS = {
  '`encode`': [flat, (text) => model.encode(text)],
  '`encode`, with a `pair`': [flat, (pair) => model.encode('What is this about?', { pair })],
  '`count`': [chat, (body) => model.count(body)],
  '`fit`, to about half': [chat, (body, size) => model.fit(body, half(size))],
  '`truncate`, to about half': [flat, (text, size) => model.truncate(text, half(size))],
  '`truncate`, to 512 tokens': [flat, (text) => model.truncate(text, { maxTokens: 512 })],
  '`split`, 512 tokens': [flat, (text) => model.split(text, { maxTokens: 512 })],
  '`split`, overlap of 64': [flat, (text) => model.split(text, { maxTokens: 512, overlap: 64 })],
  '`split`, general engine': [flat, (text) => general.split(text, { maxTokens: 512 })],
};

async function milliseconds([inputOf, call], size) {
  const durations = [];
  for (let run = 0; run < Math.min(300, Math.max(3, 1e6 / size)); run++) {
    const input = inputOf(size);
    const start = performance.now();
    await call(input, size);
    durations.push(performance.now() - start);
  }
  return median(durations);
}

const rows = [];
for (const [name, method] of Object.entries(METHODS)) {
  const row = [name];
  for (const size of Object.values(SIZES)) row.push(await milliseconds(method, size));
  rows.push(row);
}
printTable('Milliseconds a call, by the size of the text', ['Method', ...Object.keys(SIZES)], rows);
