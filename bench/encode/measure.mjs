// One figure, in a process of its own. Usage: node measure.mjs ENGINE MODEL KIND [first|two|large]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { documents, folderOf, warmupDocuments } from '../inputs.mjs';

const [engine, name, kind, scene] = process.argv.slice(2);

const FIRST_MEGABYTE = 63;

const ENGINES = {
  async 'tokenize-router'(name) {
    const model = await (await import('tokenize-router')).loadModel(folderOf(name), {
      workers: 0,
      rebuildTokenizer: false,
    });
    return (text) => model.encode(text, { addSpecialTokens: false });
  },
  async tokenizers(name) {
    const rust = (await import('tokenizers')).Tokenizer.fromFile(`${folderOf(name)}/tokenizer.json`);
    return async (text) => (await rust.encode(text, null, { addSpecialTokens: false })).getIds();
  },
  async hypertok(name) {
    const { vocabulary } = await import(`@hypertok/vocab-${name === 'gptoss' ? 'o200k' : 'llama3'}`);
    const tokenizer = await (await import('hypertok')).fromBytes(readFileSync(vocabulary), { tier: 'single' });
    return (text) => tokenizer.encodeSync(text);
  },
};

const encode = await ENGINES[engine](name);
const [warmup, unseen] = [await warmupDocuments(kind), await documents(kind, process.env.PART ?? 'test')];

async function pass(texts) {
  const results = [];
  const start = performance.now();
  for (const text of texts) results.push(await encode(text));
  return { seconds: (performance.now() - start) / 1000, results };
}

if (scene === 'two') {
  const other = await ENGINES[engine](name === 'gptoss' ? 'llama3_1' : 'gptoss');
  for (const text of warmup) await other(text);
}
if (scene !== 'first') await pass(warmup);
if (scene === 'large') await encode(warmup.join(''));
if (scene === 'first') unseen.length = FIRST_MEGABYTE;
const { seconds, results } = await pass(unseen);
const repeatedSeconds = engine === 'tokenizers' ? null : (await pass(unseen)).seconds;
const digest = createHash('sha256').update(results.join(';')).digest('hex');
console.log(JSON.stringify({ seconds, repeatedSeconds, digest, bytes: Buffer.byteLength(unseen.join('')) }));
