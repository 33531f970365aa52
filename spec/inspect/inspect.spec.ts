import express from 'express';
import request from 'supertest';
import { loadModel, tokenizeRouter } from '../../lib';
import { guessApi } from '../../lib/inspect/guess-api';
import { DEMO, demoOracle, quietLogger } from '../support/models';

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const TOOLS = [{ function: { name: 'search' } }];
const lengthOf = async (text) => (await demoOracle.encode(text)).length;

async function inspect(body, chatTemplate?, api = 'chat') {
  const model = await loadModel(DEMO, { chatTemplate, workers: 0 });
  const router = tokenizeRouter({ resolver: () => model, playground: true, workers: 0, logger: quietLogger() });
  const { body: reply } = await request(express().use(router))
    .post(`/playground/inspect/${api}`)
    .send(body)
    .expect(200);
  const shares = reply.breakdown?.shares ?? [];
  if (reply.breakdown) expect(shares.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(reply.tokens.length);
  const textOf = ({ stretch }) => (stretch ? demoOracle.decode(reply.tokens.slice(stretch.start, stretch.end)) : '');
  const messages = shares.filter(({ name }) => name !== 'tools' && name !== 'template');
  return { ...reply, shares, texts: await Promise.all(messages.map(textOf)) };
}

const each = (written, messages = 'messages') =>
  `{% for m in ${messages} %}<|im_start|>{{ m.role }}\n${written}<|im_end|>{% endfor %}`;

test.each([
  ['repeats the words of its frame', each('{{ m.content }}'), ['user', 'user', '<|im_end|>'], undefined],
  ['moves them', each('{{ m.content }}', 'messages | reverse'), ['one', 'two', 'three'], undefined],
  ['trims them', each('{{ m.content | trim }}'), [' one\n', '\x1ftwo\x85'], ['one', 'two']],
  ['escapes them', each('{{ m.content | tojson }}'), ['one\ntwo'], ['one\\ntwo']],
  ['drops some', each('{{ m.content }}', 'messages[1:]'), ['one', 'two'], ['', 'two']],
  ['drops reasoning', each("{{ m.content.split('</think>')[-1] }}"), ['<think>long</think>short'], ['short']],
  ['gets empty ones', each('{{ m.content }}'), ['', 'two'], ['', 'two']],
  ['gets JSON', each('{{ m.content }}'), ['{"a": [1, 2, 3]}', '[1, 2]'], undefined],
])('finds the messages where a template %s', async (_, template, contents, shown = contents) => {
  const { texts, shares, breakdown } = await inspect({ messages: contents.map(user) }, template);
  expect([texts, breakdown.isExact]).toEqual([shown, true]);
  expect(shares.slice(0, -1).map(({ tokens }) => tokens)).toEqual(await Promise.all(shown.map(lengthOf)));
});

test('a call counts for its message, from its name to the end of its arguments', async () => {
  const content = [{ type: 'tool_use', id: 'a', name: 'add', input: { terms: [1, 2, 3] } }];
  const template = each(
    '{% for c in m.tool_calls %}{{ c.function.name }}{{ c.function.arguments | tojson }}{% endfor %}',
  );
  const { texts } = await inspect({ messages: [user('Hi'), assistant(content)] }, template, 'messages');
  expect(texts[1]).toBe('add{"terms": [1, 2, 3]}');
});

test('the shares are called approximate where a template reads the marks', async () => {
  const { breakdown } = await inspect({ messages: [user('one')] }, each('{{ m.content | length }} {{ m.content }}'));
  expect(breakdown.isExact).toBe(false);
});

test('a template that refuses the marked chat still gives its tokens', async () => {
  const template = "{{ 'yes' if messages[0].content == 'one' else raise_exception('No') }}";
  const { tokens, breakdown } = await inspect({ messages: [user('one')] }, template);
  expect([tokens, breakdown]).toEqual([await demoOracle.encode('yes'), undefined]);
});

test.each([
  ['{% if tools %}There are tools{% endif %}', 'There are tools', false],
  ['', '', true],
])('tools take what %j writes for them', async (start, written, toolsLeftOut) => {
  const reply = await inspect({ messages: [user('research')], tools: TOOLS }, start + each('{{ m.content }}'));
  expect(reply.shares[0]).toMatchObject({ name: 'tools', tokens: await lengthOf(written) });
  expect(reply.toolsLeftOut).toBe(toolsLeftOut);
});

test.each([
  [
    'chat',
    {
      messages: [
        { role: 'user', Content: 'a' },
        { role: 'user', Content: 'b' },
      ],
    },
    ['messages[].Content'],
  ],
  ['chat', { messages: [user('a')], tools: [{ function: { name: 'f', params: {} } }] }, ['tools[0].function.params']],
  ['chat', { messages: [user('a')], chat_template_kwargs: { any: 1 }, constructor: 1 }, ['constructor']],
  ['messages', { messages: [user([{ type: 'tool_result', contents: 'a' }])] }, ['messages[0].content[0].contents']],
  ['responses', { input: [{ type: 'function_call_output', output: 'a' }], instruction: 'b' }, ['instruction']],
  ['completions', { prompt: 'a', max_tokens: 1, temperature: 0 }, ['temperature']],
])('%s: of %j it ignores %j', async (api, body, ignored) => {
  expect((await inspect(body, undefined, api)).ignoredFields).toEqual(ignored);
});

test.each([
  [{ messages: [user([{ type: 'text', text: 'a' }])], max_tokens: 1 }, 'chat'],
  [{ messages: [], system: '' }, 'messages'],
  [{ messages: [], tools: [{ name: 'f', input_schema: {} }] }, 'messages'],
  [{ messages: [user([{ type: 'tool_result' }])] }, 'messages'],
  [{ messages: [null, 1], tools: 'x' }, 'chat'],
  [{ input: 'a', prompt: { id: 'stored' } }, 'responses'],
  [{ prompt: '' }, 'completions'],
  [{}, undefined],
])('%j is taken for %s', (body, api) => expect(guessApi(body)).toBe(api));

test('a truncated chat is shown as the model gets it', async () => {
  const body = { messages: [user('one two three')], truncate_prompt_tokens: 2, truncation_side: 'right' };
  const { tokens, offsets, breakdown } = await inspect(body, '{{ messages[0].content }}');
  expect([tokens, offsets, breakdown]).toEqual([
    (await demoOracle.encode('one two three')).slice(0, 2),
    undefined,
    undefined,
  ]);
});

test('the routes are served only with the playground', async () => {
  const router = tokenizeRouter({ resolver: () => undefined, render: true });
  await request(express().use(router, (_req, res) => res.sendStatus(418)))
    .post('/playground/inspect/chat')
    .expect(418);
});
