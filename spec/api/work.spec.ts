// Work that a body causes beyond its own bytes must be announced to the budget, and bounded.
import { patientBudget } from '../../lib/budget';
import { ModelEngine } from '../../lib/engine';
import { count } from '../../lib/jobs/count';
import { DEFAULT_LIMITS } from '../../lib/limits';
import { bodyOf } from '../chat/helpers';
import { fileNamed, openModel } from '../media/support';
import { dataOf } from '../support/tokenizers';

const HI = { role: 'user', content: 'Hi' };

async function run(model, api, body, changed = {}) {
  const limits = { ...DEFAULT_LIMITS, ...changed };
  let steps = 0;
  const budget = { ...patientBudget(limits), spend: (more) => (steps += more) };
  const engine = new ModelEngine(dataOf(await model));
  const result = await count({ api, body: bodyOf(body), partial: true }, { engine, policy: { limits }, budget });
  return { ...result, steps };
}

it("announces the parse of a call's arguments, though the template never prints them", async () => {
  const numbers = `{"a":[${'1.0,'.repeat(5000)}1]}`;
  const stepsWith = async (text) => {
    const call = { role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'f', arguments: text } }] };
    return (await run(openModel('gemma3'), 'chatCompletions', { messages: [HI, call] })).steps;
  };
  expect((await stepsWith(numbers)) - (await stepsWith(`x${numbers.slice(1)}`))).toBeGreaterThanOrEqual(numbers.length);
});

describe('a batch', () => {
  const TOO_LARGE = { code: 'request_too_large' };
  const picture = { role: 'user', content: [{ type: 'image_url', image_url: { url: fileNamed('PNG 4') } }] };

  it('is bounded in the tokens that its pictures become', async () => {
    const withChats = (length) =>
      run(openModel('gemma3'), 'chatBatch', { messages: Array(length).fill([picture]) }, { templateOutput: 1000 });
    expect((await withChats(3)).promptTokens).toBeGreaterThan(3 * 256);
    await expect(withChats(9)).rejects.toMatchObject(TOO_LARGE);
  });

  it('is bounded in the copies of its suffix', async () => {
    const body = { prompt: Array(9).fill('a'), suffix: 'b'.repeat(300) };
    const counted = run(openModel('deepseek-v4'), 'completions', body, { templateOutput: 1000 });
    await expect(counted).rejects.toMatchObject(TOO_LARGE);
  });

  it.each([
    ['response_format', { type: 'json_schema', json_schema: { schema: { title: 'a'.repeat(300) } } }],
    ['mm_processor_kwargs', { other: 'a'.repeat(300) }],
  ])('is bounded in the uses of its %s', async (field, value) => {
    const body = { messages: Array(9).fill([HI]), [field]: value };
    await expect(run(openModel('gemma3'), 'chatBatch', body, { bodyBytes: 1000 })).rejects.toMatchObject(TOO_LARGE);
  });
});
