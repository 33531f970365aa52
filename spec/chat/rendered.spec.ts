import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadModel } from '../../lib';
import { patientBudget } from '../../lib/budget';
import { ModelEngine } from '../../lib/engine';
import { encodeBody } from '../../lib/jobs/encode-body';
import { DEFAULT_LIMITS } from '../../lib/limits';
import { ROOT } from '../support/models';
import { dataOf } from '../support/tokenizers';
import fixture from './fixtures/vllm-rendered.json';
import { bodyOf } from './helpers';

async function openEngine({ folder, changes }) {
  const copy = mkdtempSync(join(tmpdir(), 'rendered-'));
  for (const name of ['tokenizer.json', 'tokenizer_config.json', 'config.json']) {
    const source = join(ROOT, folder, name);
    const text = existsSync(source) ? readFileSync(source, 'utf8') : '{}';
    writeFileSync(join(copy, name), changes[name] ? JSON.stringify({ ...JSON.parse(text), ...changes[name] }) : text);
  }
  const model = await loadModel(copy).finally(() => rmSync(copy, { recursive: true }));
  return new ModelEngine(dataOf(model));
}

const engines = {};
beforeAll(async () => {
  for (const [name, model] of Object.entries(fixture.models)) engines[name] = await openEngine(model);
  jest.useFakeTimers({ now: new Date(`${fixture.date}T12:00`), advanceTimers: true });
}, 60_000);
afterAll(() => jest.useRealTimers());

async function idsOf(name, { api, body }, limits = DEFAULT_LIMITS) {
  const context = { engine: engines[name], policy: { limits }, budget: patientBudget(limits) };
  return (await encodeBody({ api, body: bodyOf(body) }, context)).encoded[0].ids.toArray().join(' ');
}

describe.each(Object.entries(fixture.models))(`beside vLLM ${fixture.vllm}, %s`, (name, { cases }) => {
  it.each(cases.filter(({ ids }) => ids !== null))('on $api renders $name', async (recorded) => {
    expect(await idsOf(name, recorded)).toBe(recorded.ids);
  });

  it.each(cases.filter(({ ids }) => ids === null))('on $api refuses $name', async (recorded) => {
    await expect(idsOf(name, recorded)).rejects.toMatchObject({ code: 'invalid_request_error' });
  });
});

it("refuses a gpt-oss prompt that a tool's repeated name makes too long", async () => {
  const call = { id: 'c', function: { name: 'f'.repeat(500) } };
  const messages = [{ role: 'assistant', tool_calls: [call] }, ...Array(9).fill({ role: 'tool', tool_call_id: 'c' })];
  const limits = { ...DEFAULT_LIMITS, templateOutput: 4000 };
  await expect(idsOf('gpt-oss', { api: 'tokenize', body: { messages } }, limits)).rejects.toThrow('templateOutput');
});

it('refuses a suffix for a model that vLLM has no such prompt for', async () => {
  const request = { api: 'completions', body: { prompt: 'a', suffix: 'b' } };
  await expect(idsOf('gpt-oss', request)).rejects.toMatchObject({ code: 'unsupported_content', param: 'suffix' });
});

it('refuses encrypted reasoning for a model that would be shown it', async () => {
  const request = { api: 'responses', body: { input: [{ type: 'reasoning', encrypted_content: 'x' }] } };
  const expected = { code: 'unsupported_content', param: 'input[0].encrypted_content' };
  await expect(idsOf('a model of 32 tokens', request)).rejects.toMatchObject(expected);
});
