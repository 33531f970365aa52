import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { modelResolver } from 'tokenize-router';
import { createApp } from '../../dist/lib/cli/server/app.js';
import { createMetrics } from '../../dist/lib/cli/server/metrics.js';
import { demo, MARKUP, models } from './models.mjs';
import { open, openHost, REQUEST, TEXT } from './support.mjs';
// One process runs them all, with one browser.
import './input.mjs';
import './requests.mjs';
import './server-faults.mjs';

test('text is shown as its tokens, pieces and ids, and markup stays text', async (t) => {
  const { page, read, type, choose } = await openHost(t);
  const text = `${MARKUP}\n  second line`;
  const ids = [...(await demo.encode(text))];
  await type(TEXT, text);
  assert.deepEqual(await read('.token'), await Promise.all(ids.map((id) => demo.decode([id]))));
  assert.deepEqual(await read('#count'), [`${ids.length}`]);
  await choose('Pieces');
  assert.ok((await read('.token')).join('').endsWith('ĊĠĠsecondĠline'));
  await choose('Ids');
  assert.deepEqual(await read('.token'), ids.map(String));
  assert.equal(await page.locator('img').count(), 0);
  await type(TEXT, '');
  assert.deepEqual([await read('#count'), await read('.token')], [['0'], []]);
});

test('a split character stays whole, and the keyboard reaches its ids', async (t) => {
  const { page, read, type } = await openHost(t);
  await type(TEXT, 'a🦜b');
  assert.deepEqual(await read('.token'), ['a', '🦜', 'b']);
  for (const key of ['Tab', 'Tab', 'Tab', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  const [detail] = await read('#detail');
  assert.match(detail, /^Tokens 2–5/);
  assert.deepEqual(detail.match(/(?<=id )\d+/g), [...(await demo.encode('🦜'))].map(String));
});

test('an added BOS is marked, and the meter shows an overflow', async (t) => {
  const { page, read, type } = await openHost(t);
  await page.getByRole('combobox', { name: 'Model' }).selectOption('llama');
  await type(TEXT, 'one two three');
  assert.deepEqual(await read('.token'), ['<s>', 'one', ' two', ' three']);
  assert.deepEqual([await read('.special'), await read('#context')], [['<s>'], ['50% of the 8-token context']]);
  await type(TEXT, 'a b c d e f g h i j');
  assert.deepEqual(await read('.over #context'), ['3 over the 8-token context']);
});

test('a chat with tools is edited and rendered, with its special tokens marked', async (t) => {
  const { page, read, type, choose } = await openHost(t);
  await choose('Chat');
  await page.getByLabel('Remove this message').first().click();
  await type('Content', 'Hi');
  await page.getByRole('button', { name: 'Add a message' }).click();
  await page.keyboard.type('Hello');
  await page.getByLabel("Open the assistant's turn").uncheck();
  const tools = '[{"function": {"name": "count", "parameters": {"minimum": 1.0}}}]';
  await type('Tools', tools);
  const messages = '[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]';
  const chat = `{"messages": ${messages}, "tools": ${tools}, "add_generation_prompt": false}`;
  const { prompt } = await demo.tokenizeChat(chat);
  assert.deepEqual([await read('#tokens'), await read('#tools-note')], [[prompt], []]);
  assert.deepEqual(await read('.special'), prompt.match(/<\|.*?\|>/g));

  await choose('JSON');
  assert.match((await read('#tokens'))[0], /<tool_call>/);
  await type(REQUEST, chat);
  assert.deepEqual(await read('#tokens'), [prompt]);
  await page.getByRole('combobox', { name: 'Model' }).selectOption(MARKUP);
  assert.equal((await read('#tools-note')).length, 1);
});

test('an error replaces the result until the input is mended', async (t) => {
  const { page, read, type, choose } = await openHost(t);
  await choose('Chat');
  for (const [tools, message] of [
    ['[{', /tools is not valid JSON at line 1, column 3/],
    ['[{}]', /tools\[0\]\.function is missing/],
  ]) {
    await type('Tools', tools);
    assert.match((await read('[role=alert]'))[0], message);
    assert.deepEqual(await read('#count'), []);
  }
  await type('Tools', '');
  assert.deepEqual(await read('[role=alert]'), []);
  await page.context().setOffline(true);
  await type('Content', 'Anyone?');
  assert.match((await read('[role=alert]'))[0], /cannot be reached/);
});

test('a long input is counted in full and drawn a page at a time', async (t) => {
  const { page, read, type } = await openHost(t);
  const text = '鬱'.repeat(170_000);
  await type(TEXT, text);
  assert.deepEqual(await read('#count'), [(await demo.encode(text)).length.toLocaleString('en')]);
  assert.equal((await read('#long-note')).length, 1);
  const drawn = await page.locator('.token').count();
  await page.getByRole('button', { name: 'Show more' }).click();
  assert.equal(await page.locator('.token').count(), 2 * drawn);
});

test('with a resolver that lists nothing the name is typed, and an outdated request is dropped', async (t) => {
  const stalled = new EventEmitter();
  const resolver = (name, { req }) => (name === 'slow' ? new Promise(() => stalled.emit('it', req)) : models[name]);
  const { page, read, type } = await openHost(t, { resolver });
  assert.match((await read('[role=alert]'))[0], /names no model/);
  await type(TEXT, 'one');
  const [[request]] = await Promise.all([once(stalled, 'it'), type('Model', 'slow')]);
  await Promise.all([once(request.res, 'close'), type('Model', 'llama')]);
  assert.deepEqual(await read('.token'), ['<s>', 'one']);
  await type('Model', MARKUP.repeat(2));
  assert.match((await read('[role=alert]'))[0], /<img src=x/);
  assert.equal(await page.locator('img').count(), 0);
});

test('the standalone server shows the page without the key, and tokens only with it', async (t) => {
  const app = createApp(modelResolver({ demo }), { apiKey: ['secret'], playground: true }, createMetrics());
  const { page, read, type } = await open(t, app, '/');
  assert.match((await read('[role=alert]'))[0], /needs an API key/);
  await page.keyboard.type('wrong');
  assert.match((await read('[role=alert]'))[0], /refused this API key/);
  await type('API key', 'secret');
  await type(TEXT, 'Hi');
  assert.deepEqual(await read('#tokens'), ['Hi']);
});

test('it fits a narrow phone, and follows the colour scheme', async (t) => {
  const { page, read, type, choose } = await openHost(t, { models }, { viewport: { width: 320, height: 640 } });
  await type(TEXT, 'x'.repeat(500));
  for (const mode of ['Text', 'Chat', 'JSON']) {
    await choose(mode);
    await read('#tokens');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  assert.ok((await red()) > 200);
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.ok((await red()) < 50);
});
