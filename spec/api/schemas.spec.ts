import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020';
import { SCHEMAS } from '../../lib/api';

const FOLDER = join(__dirname, '../../schemas');

describe('the schemas', () => {
  it('are all listed, under the names of their files', () => {
    const files = readdirSync(FOLDER).filter((name) => name.endsWith('.json'));
    expect(SCHEMAS.map(({ $id }) => $id).sort()).toEqual(files.sort());
  });

  it('are valid, with no unknown keyword or broken reference', () => {
    const ajv = new Ajv2020({ schemas: [...SCHEMAS], strictTypes: false });
    for (const { $id } of SCHEMAS) expect(ajv.getSchema($id)).toEqual(expect.any(Function));
  });

  it('match the generated types', () => {
    const check = spawnSync(process.execPath, [join(FOLDER, 'generate-types.mjs'), '--check'], { encoding: 'utf8' });
    expect(check).toMatchObject({ status: 0 });
  });
});
