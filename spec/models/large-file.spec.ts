import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createModel, loadModel } from '../../lib';

const DEMO = join(__dirname, '../../examples/demo');

test("a large file is shared with the loading thread, and a caller's bytes stay with the caller", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'large-file-'));
  cpSync(DEMO, folder, { recursive: true });
  const padded = Buffer.concat([Buffer.alloc(5 << 20, ' '), readFileSync(join(DEMO, 'tokenizer.json'))]);
  writeFileSync(join(folder, 'tokenizer.json'), padded);
  const loads = [loadModel(DEMO), loadModel(folder), createModel({ 'tokenizer.json': padded })];
  const models = await Promise.all(loads).finally(() => rmSync(folder, { recursive: true }));
  const [small, ...large] = await Promise.all(models.map((model) => model.encode('Hello, world')));
  expect(large).toEqual([small, small]);
  expect(padded.length).toBeGreaterThan(5 << 20);
});
