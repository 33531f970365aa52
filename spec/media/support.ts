import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createModel } from '../../lib';

/** FAMILY_CASES names a larger recording, for a differential run. */
export const RECORDED = JSON.parse(
  readFileSync(process.env.FAMILY_CASES ?? join(__dirname, 'fixtures/vllm-families.json'), 'utf8'),
);

/** One of the small models of spec/oracles/families/models.py. */
export function openModel(name, otherFiles = {}, otherSettings = {}) {
  const { special, plain, files, settings } = RECORDED.models.find((model) => model.name === name);
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false };
  const added = (content, index) => ({ id: 256 + index, content, special: special.includes(content), ...flags });
  const tokenizer = special && { ...RECORDED.tokenizer, added_tokens: [...special, ...plain].map(added) };
  return createModel(
    { ...files, 'tokenizer.json': tokenizer, ...otherFiles },
    { workers: 0, ...settings, ...otherSettings },
  );
}

/** The `data:` URL of a picture of 60 by 20 pixels, before it is turned. */
export const fileNamed = (name) => RECORDED.files.find((file) => file.name === name).url;
