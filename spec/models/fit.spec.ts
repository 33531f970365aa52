import * as fc from 'fast-check';
import { createModel, loadModel } from '../../lib';
import { ModelEngine } from '../../lib/engine';
import { seeded } from '../support/hard-text';
import { DEMO, definitionIn, demoOracle, PLAIN_TEMPLATE } from '../support/models';

const say = (role, content) => ({ role, content });
const PARAMETERS = { type: 'object' };

/** For each API: a body around some items, and the items of a call and of its result. */
const APIS = {
  chat: {
    body: (messages) => ({
      messages: [say('system', 'Be brief.'), ...messages],
      tools: [{ type: 'function', function: { name: 'f', parameters: PARAMETERS } }],
    }),
    call: (id) => ({
      role: 'assistant',
      tool_calls: [{ id, type: 'function', function: { name: 'f', arguments: '{}' } }],
    }),
    result: (id) => ({ role: 'tool', tool_call_id: id, content: 'done' }),
  },
  messages: {
    body: (messages) => ({ system: 'Be brief.', messages, tools: [{ name: 'f', input_schema: PARAMETERS }] }),
    call: (id) => say('assistant', [{ type: 'tool_use', id, name: 'f', input: {} }]),
    result: (id) => say('user', [{ type: 'tool_result', tool_use_id: id, content: 'done' }]),
  },
  responses: {
    body: (input) => ({ input: [say('developer', 'Be brief.'), ...input] }),
    call: (id) => ({ type: 'function_call', call_id: id, name: 'f', arguments: '{}' }),
    result: (id) => ({ type: 'function_call_output', call_id: id, output: 'done' }),
  },
};

let model;
let plain;
beforeAll(async () => {
  model = await loadModel(DEMO);
  plain = await loadModel(DEMO, { chatTemplate: PLAIN_TEMPLATE, maxModelLen: 40 });
});

it.each(Object.keys(APIS))('fit keeps the most whole turns that fit, on the %s API', async (api) => {
  const { body, call, result } = APIS[api];
  const turn = fc.record({ text: fc.string({ minLength: 1 }), calls: fc.nat(2), interrupts: fc.boolean() });
  const turnsOf = (shapes) =>
    shapes.map(({ text, calls, interrupts }, at) => {
      const ids = Array.from({ length: calls }, (_, n) => `c${at}-${n}`);
      const work = ids.flatMap((id) => [call(id), ...(interrupts ? [say('user', 'Well?')] : []), result(id)]);
      return [say('user', text), ...work, say('assistant', text)];
    });
  const property = fc.property(fc.array(turn, { minLength: 1 }), fc.nat(100), async (shapes, percent) => {
    const turns = turnsOf(shapes);
    const choices = turns.map((_, at) => body(turns.slice(at).flat()));
    const counts = await Promise.all(choices.map((choice) => model.count(choice, { api })));
    const maxTokens = Math.round(counts.at(-1) - 3 + ((counts[0] - counts.at(-1) + 6) * percent) / 100);
    const best = counts.findIndex((count) => count <= maxTokens);
    const fitted = model.fit(choices[0], { api, maxTokens });
    if (best < 0) return expect(fitted).rejects.toMatchObject({ code: 'context_length_exceeded' });
    const dropped = turns.slice(0, best).flat().length;
    expect(await fitted).toEqual({ body: choices[best], promptTokens: counts[best], dropped });
  });
  await fc.assert(property, seeded(80));
});

it('fits 1,024 turns in 12 renders, and leaves room for a reply', async () => {
  const messages = Array.from({ length: 1024 }, () => [say('user', 'Hi'), say('assistant', 'Yes')]).flat();
  const render = jest.spyOn(ModelEngine.prototype, 'encode');
  const local = await loadModel(DEMO, { chatTemplate: PLAIN_TEMPLATE, maxModelLen: 40, workers: 0 });
  const { body, promptTokens } = await local.fit({ messages });
  expect(render.mock.calls.length).toBeGreaterThan(1);
  expect(render.mock.calls.length).toBeLessThanOrEqual(12);
  render.mockRestore();
  const tokensOf = async (turns) => (await demoOracle.encode('user: Hi\nassistant: Yes\n'.repeat(turns))).length;
  expect(promptTokens).toBe(await tokensOf(body.messages.length / 2));
  expect([promptTokens < 40, (await tokensOf(body.messages.length / 2 + 1)) < 40]).toEqual([true, false]);
});

it('gives JSON text back as it was spelled', async () => {
  const old = `{"role":"user","content":"${'a, \\" ] '.repeat(50)}"} ,`;
  const text = `{ "t": 1.0, "m\\u0065ssages" : [${old}{ "role":"user","content":"\\u00e9" } ] }`;
  expect((await plain.fit(text)).body).toBe(text.replace(old, ''));
});

it('drops a turn that cannot be counted, if it has to go anyway', async () => {
  const audio = { type: 'input_audio', input_audio: { data: '', format: 'wav' } };
  const messages = [say('user', [audio, { type: 'text', text: 'word '.repeat(99) }]), say('user', 'Hi')];
  expect((await plain.fit({ messages })).dropped).toBe(1);
  await expect(plain.fit({ messages }, { maxTokens: 9999 })).rejects.toMatchObject({ code: 'unsupported_content' });
});

it.each([
  [undefined, { messages: [say('system', 'S'), say('user', 'Hi')] }],
  ['messages', { system: 'S', messages: [say('user', 'Hi')] }],
  ['responses', '{"instructions": "S", "input": "Hi"}'],
  ['completions', { prompt: 'system: S\nuser: Hi\n' }],
])('counts a body of the API %s', async (api, body) => {
  expect(await plain.count(body, { api })).toBe((await demoOracle.encode('system: S\nuser: Hi\n')).length);
});

it.each(['tokenizeChat', 'count', 'fit'])("%s does not drop Anthropic's system prompt", async (method) => {
  await expect(plain[method]({ system: 'S', messages: [say('user', 'Hi')] })).rejects.toMatchObject({
    param: 'system',
    message: expect.stringContaining("api: 'messages'"),
  });
});

it.each([
  ['encode', { add_special_tokens: false }, 'Did you mean "addSpecialTokens"?'],
  ['encode', { pair: 1 }, '"pair" must be a string'],
  ['decode', { skip_special_tokens: true }, 'Did you mean "skipSpecialTokens"?'],
  ['tokenizeChat', { api: 'messages' }, 'unknown option "api"'],
  ['count', { api: 'anthropic' }, 'must be one of chat, messages'],
  ['fit', { api: 'completions' }, 'must be one of chat, messages'],
  ['split', { maxTokens: 5, overlap: 5 }, 'less than "maxTokens"'],
  ['truncate', { max_tokens: 5 }, 'Did you mean "maxTokens"?'],
  ['truncate', {}, 'context length is unknown'],
])('%s refuses the options %j', async (method, options, message) => {
  const bare = await createModel({ 'tokenizer.json': definitionIn(DEMO) });
  await expect(bare[method]('a', options)).rejects.toMatchObject({
    name: 'TypeError',
    message: expect.stringContaining(message),
  });
});
