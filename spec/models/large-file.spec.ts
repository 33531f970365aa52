import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createModel, loadModel } from '../../lib';
import { DEMO, ROOT, realFolder } from '../support/models';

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

test("a load leaves V8's typed arrays at their full speed", () => {
  const flags = ['--trace-protector-invalidation', '--eval'];
  const trace = (script) => execFileSync(process.execPath, [...flags, script], { cwd: ROOT }).toString();
  const move = 'const bytes = new ArrayBuffer(8); structuredClone(bytes, { transfer: [bytes] })';
  expect(trace(move)).toContain('ArrayBufferDetaching');
  expect(trace(`require('./dist/lib').loadModel(${JSON.stringify(realFolder('qwen3'))})`)).not.toContain(
    'ArrayBufferDetaching',
  );
});
