import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createModel } from '../../lib';

/** FAMILY_CASES names a larger recording, for a differential run. */
export const RECORDED = JSON.parse(
  readFileSync(process.env.FAMILY_CASES ?? join(__dirname, 'fixtures/vllm-families.json'), 'utf8'),
);

/** A tokenizer.json in which a byte's id is its value, with these added tokens from id 256 on. */
export function tokenizerWith(special, plain = []) {
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false };
  const added = (content, index) => ({ id: 256 + index, content, special: special.includes(content), ...flags });
  return { ...RECORDED.tokenizer, added_tokens: [...special, ...plain].map(added) };
}

/** One of the small models of spec/oracles/families/models.py. */
export function openModel(name, otherFiles = {}, otherSettings = {}) {
  const { special, plain, files, settings } = RECORDED.models.find((model) => model.name === name);
  const tokenizer = special && tokenizerWith(special, plain);
  return createModel(
    { ...files, 'tokenizer.json': tokenizer, ...otherFiles },
    { workers: 0, ...settings, ...otherSettings },
  );
}

/** The `data:` URL of a picture of 60 by 20 pixels, before it is turned. */
export const fileNamed = (name) => RECORDED.files.find((file) => file.name === name).url;
