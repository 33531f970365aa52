// Derives lib/api/types.generated.ts from the schemas. With --check, only fails if that file is stale.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile } from 'json-schema-to-typescript';

const folder = fileURLToPath(new URL('.', import.meta.url));
const target = new URL('../lib/api/types.generated.ts', import.meta.url);

/** Points references into one flat `$defs`, and drops conditions, which types cannot express. */
function flatten(key, value) {
  if (key === '$id' || key === '$schema' || (key === 'allOf' && value[0].if)) return undefined;
  return key === '$ref' ? `#/$defs/${value.split('/').at(-1)}` : value;
}

const $defs = {};
for (const file of readdirSync(folder).sort()) {
  if (!file.endsWith('.json')) continue;
  const { $defs: parts = {}, ...schema } = JSON.parse(readFileSync(folder + file, 'utf8'), flatten);
  if (schema.type || schema.allOf || schema.anyOf) $defs[file] = schema;
  for (const [title, part] of Object.entries(parts)) $defs[title] = { title, ...part };
}

const types = await compile(
  { anyOf: Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` })), $defs },
  'Schema',
  {
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    bannerComment: '// Written by `npm run schemas` from schemas/*.json. Do not edit.',
    style: { singleQuote: true, printWidth: 120 },
  },
);

if (!process.argv.includes('--check')) writeFileSync(target, types);
else if (readFileSync(target, 'utf8') !== types) throw new Error('The types are stale. Run `npm run schemas`.');
