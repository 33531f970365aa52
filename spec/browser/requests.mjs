// Whole requests, as clients send them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { demo, llama, MARKUP, models, vision } from './models.mjs';
import { openHost, REQUEST } from './support.mjs';

const user = (content) => ({ role: 'user', content });
const lengthOf = async (text) => (await demo.encode(text)).length;

async function openJson(t, options) {
  const opened = await openHost(t, options);
  await opened.choose('JSON');
  const shares = async () => {
    const [names, numbers] = [await opened.read('.share b'), await opened.read('.share .number:not(.note)')];
    return names.map((name, at) => [name, Number(numbers[at].replace(',', ''))]);
  };
  return { ...opened, shares, send: (body) => opened.paste(REQUEST, JSON.stringify(body, null, 2)) };
}

for (const [kind, options] of [
  ['listed', { models }],
  ['not listed', { resolver: (name) => models[name], defaultModel: 'demo' }],
]) {
  test(`a request's own model counts it, and one that is not served is named (${kind})`, async (t) => {
    const { page, read, send } = await openJson(t, options);
    await send({ model: 'llama', prompt: 'one two three' });
    assert.deepEqual(await read('#count'), [`${(await llama.encode('one two three')).length}`]);
    assert.equal(await page.getByLabel('Model').locator('visible=true').inputValue(), 'llama');
    await send({ model: 'gpt-5', prompt: 'one' });
    assert.match((await read('#model-note'))[0], /“gpt-5”, which is not served here. Counted with “llama”/);
    assert.deepEqual(await read('.token'), ['<s>', 'one']);
  });
}

test('the picker changes the model of a request that names one', async (t) => {
  const { page, read, paste, pick } = await openJson(t);
  await paste(REQUEST, '{"prompt": "one", "model":  "demo", "n": 1.0}');
  await pick('llama');
  assert.deepEqual(await read('.token'), ['<s>', 'one']);
  assert.equal(await page.getByLabel(REQUEST).inputValue(), '{"prompt": "one", "model":  "llama", "n": 1.0}');
});

test('misspelt fields are listed as ignored', async (t) => {
  const { read, send } = await openJson(t);
  await send({ messages: [user('Hi'), { role: 'user', contnet: 'there' }], tols: [], [MARKUP]: 1 });
  assert.deepEqual(await read('#ignored-note'), [`Ignored in this count: messages[1].contnet, tols, ${MARKUP}`]);
  await send({ messages: [user('Hi')], tools: [{ function: { name: 'f', parameters: { any: 'key' } } }] });
  assert.deepEqual(await read('#ignored-note'), []);
});

test("the note on tools does not depend on the messages' words", async (t) => {
  const { read, send, pick } = await openJson(t);
  await send({ messages: [user('Some research')], tools: [{ function: { name: 'search' } }] });
  assert.deepEqual(await read('#tools-note'), []);
  await pick(MARKUP);
  assert.equal((await read('#tools-note')).length, 1);
});

test("the meter counts the reply's tokens", async (t) => {
  const { page, read, send } = await openJson(t);
  await send({ model: 'llama', prompt: 'one', max_tokens: 4 });
  assert.deepEqual(await read('#context'), ['75% of the 8-token context, with 4 for the reply']);
  assert.equal(await page.locator('meter').getAttribute('value'), '6');
  await send({ model: 'llama', prompt: 'one', max_tokens: 7 });
  assert.deepEqual(await read('.over #context'), ['1 over the 8-token context, with 7 for the reply']);
});

const [SYSTEM, QUESTION, ANSWER] = ['Answer in one word', 'Is it raining in Oslo', 'It rains'];
const parameters = { type: 'object', properties: { city: { type: 'string' } } };
const turns = [user(QUESTION), { role: 'assistant', content: ANSWER }, user('user')];

for (const [api, body] of Object.entries({
  chat: {
    messages: [{ role: 'system', content: SYSTEM }, ...turns],
    tools: [{ function: { name: 'weather', parameters } }],
  },
  messages: { system: SYSTEM, messages: turns, tools: [{ name: 'weather', input_schema: parameters }] },
  responses: { instructions: SYSTEM, input: turns, tools: [{ type: 'function', name: 'weather', parameters }] },
})) {
  test(`a body for ${api} shows where its tokens go`, async (t) => {
    const { page, read, send, shares } = await openJson(t);
    await send(body);
    const total = await demo.count(body, { api });
    const parts = [
      ['system', await lengthOf(SYSTEM)],
      ['tools', total - (await demo.count({ ...body, tools: [] }, { api }))],
      ['user', await lengthOf(QUESTION)],
      ['assistant', await lengthOf(ANSWER)],
      ['user', await lengthOf('user')],
    ];
    assert.deepEqual(await read('#count'), [`${total}`]);
    assert.deepEqual(await shares(), [...parts, ['template', parts.reduce((left, [, n]) => left - n, total)]]);

    const row = page.getByRole('button', { name: QUESTION });
    await row.click();
    assert.deepEqual(await read('#tokens'), [QUESTION]);
    await row.click();
    assert.match((await read('#tokens'))[0], /^<\|im_start\|>system/);
  });
}

test("a picture's placeholders are drawn as one, and count for its message", async (t) => {
  const { page, read, send, shares, choose } = await openJson(t);
  const url = await page.evaluate(() =>
    Object.assign(document.createElement('canvas'), { width: 280, height: 560 }).toDataURL(),
  );
  const source = { type: 'base64', media_type: 'image/png', data: url.split(',')[1] };
  for (const [api, body] of Object.entries({
    chat: { messages: [user('Look'), user([{ type: 'image_url', image_url: { url } }])] },
    messages: { messages: [user('Look'), user([{ type: 'image', source }])] },
    responses: { input: [user('Look'), user([{ type: 'input_image', image_url: url, detail: 'auto' }])] },
  })) {
    await send({ model: 'vision', ...body });
    assert.deepEqual(await read('#count'), [`${await vision.count(body, { api })}`]);
    assert.match((await read('#tokens'))[0], /<\|vision_start\|>Picture: 200 tokens<\|vision_end\|>/);
    assert.deepEqual((await shares())[1], ['user', 200]);
  }
  await choose('Ids');
  assert.deepEqual(await read('.picture'), ['Picture: 200 tokens']);
});

test('the API can be chosen, where the fields would suggest another', async (t) => {
  const { page, read, send } = await openJson(t);
  await send({ system: SYSTEM, messages: [user('Hi')] });
  assert.deepEqual(await read('#ignored-note'), []);
  await page.getByLabel('Read as').selectOption('chat');
  assert.deepEqual(await read('#ignored-note'), ['Ignored in this count: system']);
});
