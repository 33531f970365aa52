import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

// Written by spec/oracles/files/record.py.
const file = process.env.RECORDED ?? join(__dirname, 'fixtures/recorded.json.gz');
export const { prompts, chats, models } = JSON.parse(gunzipSync(readFileSync(file)).toString());

export const filesOf = (name) =>
  Object.fromEntries(
    Object.entries<string>(models[name].files).map(([path, text]) => [path, Buffer.from(text, 'latin1')]),
  );
