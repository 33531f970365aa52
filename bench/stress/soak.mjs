// Mixed load with text that never repeats, every reply checked against the Rust library. MINUTES sets its length.
import { corpus, kinds } from '../corpus.mjs';
import { median, printTable, randomSource } from '../support.mjs';
import { bytesOf, check, expectedIds, withHost } from './host.mjs';

const MINUTES = Number(process.env.MINUTES ?? 10);
const SAMPLES = 10;
const { below, pick } = randomSource(1);
const texts = await Promise.all(kinds.map((kind) => corpus(kind, 'test')));

/** Short stretches cut anywhere and glued together, which makes ever new words. */
function newText(length) {
  let text = '';
  for (const source = pick(texts); text.length < length;) text += source.substr(below(source.length), 1 + below(80));
  return text.toWellFormed();
}

async function exchange(send) {
  const text = newText(below(100) === 0 ? 200_000 + below(400_000) : pick([100, 1000, 10_000]));
  const messages = [{ role: 'user', content: text }];
  const asked = pick([
    { prompt: text },
    { messages },
    { messages, chat_template: `{{ messages[0].content }}${below(1e9)}` },
  ]);
  const extras = { return_token_strs: below(5) === 0, return_prompt: true, add_special_tokens: true };
  const { tokens, prompt } = (await send('/tokenize', bytesOf({ ...asked, ...extras }))).json();
  check(prompt?.includes(text) && tokens.join() === (await expectedIds(prompt)).join(), 'wrong ids');
  const decoded = (await send('/detokenize', bytesOf({ tokens }))).json().prompt;
  check(decoded?.normalize() === prompt?.normalize(), 'wrong text');
  check((await send('/v1/chat/completions', bytesOf({ messages }))).status < 500, 'the guard failed');
}

async function soak(send) {
  const samples = [];
  let requests = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const end = performance.now() + (MINUTES * 60_000) / SAMPLES;
    async function client() {
      for (; performance.now() < end; requests += 3) await exchange(send);
    }
    await Promise.all(Array.from({ length: 4 }, client));
    samples.push({ minute: (sample * MINUTES) / SAMPLES, requests, ...(await send('/memory')).json() });
  }
  const [early, late] = [samples.slice(1, 4), samples.slice(-3)].map((some) =>
    median(some.map(({ resident }) => resident)),
  );
  check(late < 1.2 * early, `memory grew from ${early} to ${late} MB`);
  const rows = samples.map(({ minute, requests, resident, heap }) => [minute, requests, resident, heap]);
  printTable('Mixed load', ['Minute', 'Requests', 'Resident, MB', 'Heap, MB'], rows);
}

await withHost(soak);
