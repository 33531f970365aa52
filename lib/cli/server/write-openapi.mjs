// The last step of the build: writes the document that the package exports as tokenize-router/dist/openapi.json.
import { writeFileSync } from 'node:fs';
import { serverDocument } from '../../../dist/lib/cli/server/openapi.js';

writeFileSync(new URL('../../../dist/openapi.json', import.meta.url), `${JSON.stringify(serverDocument(), null, 2)}\n`);
