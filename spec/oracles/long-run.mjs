// Compares ids, text and offsets with the Rust library on the whole benchmark corpus and on every code point.
// Usage, after a build: node spec/oracles/long-run.mjs [FOLDER...]
import { join } from 'node:path';
import { loadModel } from 'tokenize-router';
import { Tokenizer } from 'tokenizers';
import { kinds } from '../../bench/corpus.mjs';
import { documents, folderOf, REAL_MODELS } from '../../bench/inputs.mjs';
import { BACKEND } from '../../dist/lib/models/model.js';
import { openTokenizer } from '../../dist/lib/tokenizer/index.js';

function* everyCodePoint() {
  for (let block = 0; block < 0x110000; block += 512) {
    if (block >= 0xd800 && block < 0xe000) continue;
    const characters = Array.from({ length: 512 }, (_, at) => String.fromCodePoint(block + at));
    // Beside a letter of each case, a digit, an apostrophe, spaces, marks and itself. Private and empty planes get less.
    const isSparse = block >= 0x34000 && block >> 12 !== 0xe0;
    yield characters.map((it) => (isSparse ? `a${it} ` : `a${it}B${it}1${it}'${it}  ${it}${it}\u0323\n`)).join('');
  }
}

const texts = [];
for (const kind of kinds) for (const part of ['warmup', 'tune', 'test']) texts.push(...(await documents(kind, part)));
const megabytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1e6;
texts.push(...everyCodePoint());

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : REAL_MODELS.map(folderOf)) {
  const model = await loadModel(folder, { rebuildTokenizer: false });
  const rust = Tokenizer.fromFile(join(folder, 'tokenizer.json'));
  const tokenizer = openTokenizer(model[BACKEND].data.tokenizer);
  let differences = 0;
  for (const text of texts) {
    const expected = await rust.encode(text, null, { addSpecialTokens: true });
    const ids = await model.encode(text);
    const options = { addSpecialTokens: true, offsets: true };
    const { offsets } = await tokenizer.encode([{ text, parsesSpecial: true }], options, { spend() {} });
    const isSame =
      ids.join() === expected.getIds().join() &&
      (await model.decode(ids)) === (await rust.decode([...ids], false)) &&
      offsets.join() === expected.getOffsets().join();
    if (!isSame) differences++;
  }
  console.log(
    `${folder} (${model.engine}): ${differences} differences in ${megabytes.toFixed(1)} MB and every code point`,
  );
  if (differences > 0) process.exitCode = 1;
}
