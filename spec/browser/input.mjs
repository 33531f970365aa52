// Text as people paste it, and the controls as they use them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { demo, models } from './models.mjs';
import { openHost, REQUEST, TEXT } from './support.mjs';

const LONG_TEXT = 'Many words make a long text. '.repeat(1000);
const clipboardOf = async (page) => JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));

test('the keyboard copies all ids, also those that are not drawn', async (t) => {
  const { page, read, paste } = await openHost(t);
  await paste(TEXT, LONG_TEXT);
  assert.equal((await read('#more')).length, 1);
  await page.getByRole('button', { name: 'Show more' }).focus();
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByText(/^Copied [\d,]+ ids/).waitFor();
  assert.deepEqual(await clipboardOf(page), [...(await demo.encode(LONG_TEXT))]);
});

test('a tap copies the ids on a phone, where plain HTTP has no clipboard API', async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const { page, read, paste } = await openHost(t, { models }, phone);
  await paste(TEXT, 'Hello there');
  await read('#count');
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true }));
  await page.getByRole('button', { name: 'Copy ids' }).tap();
  await page.getByText(/^Copied/).waitFor();
  await page.evaluate(() => delete navigator.clipboard);
  assert.deepEqual(await clipboardOf(page), [...(await demo.encode('Hello there'))]);
});

test('pasted line ends are counted as they came, through later edits', async (t) => {
  const { page, read, paste, type, choose } = await openHost(t);
  await choose('Ids');
  const isEncoded = async (text) => assert.deepEqual(await read('.token'), Array.from(await demo.encode(text), String));
  await paste(TEXT, 'one\r\ntwo\nthree\r\n\r\nfour');
  await isEncoded('one\r\ntwo\nthree\r\n\r\nfour');
  assert.equal((await read('#line-ends-note')).length, 1);
  for (const key of ['ControlOrMeta+Home', 'End', 'Delete', '!']) await page.keyboard.press(key);
  await isEncoded('one!two\nthree\r\n\r\nfour');
  await paste(TEXT, 'a\r\nb\rc', { replace: false });
  await isEncoded('one!a\r\nb\rctwo\nthree\r\n\r\nfour');
  await paste(TEXT, 'one\ntwo');
  await isEncoded('one\ntwo');
  assert.deepEqual(await read('#line-ends-note'), []);
  await type(TEXT, 'by\r\nkeyboard\r\n');
  await isEncoded('by\r\nkeyboard\r\n');

  await choose('Prompt');
  await choose('Chat');
  await paste('Content', 'Dear\r\nall');
  assert.match((await read('#tokens'))[0], /user\nDear\r\nall</);
});

test('a fault in pasted JSON is named by line and column, and the caret goes there', async (t) => {
  const { page, read, paste, type, choose } = await openHost(t);
  await choose('JSON');
  const lines = ['{"messages": [', ...Array(100).fill('  {"role": "user", "content": "Hi"},'), '  {"role": "user"}]}'];
  const withLine40 = (line) => lines.with(39, line).join('\n');
  const caret = () =>
    page.evaluate(() => {
      const { value, selectionStart, scrollTop, scrollHeight, clientHeight } = document.activeElement;
      const top = (39 / 102) * scrollHeight;
      return { next: value[selectionStart], inView: top >= scrollTop && top < scrollTop + clientHeight };
    });
  for (const [line, column, reason] of [
    ['  {"role": "user",},', 18, 'no comma'],
    ['  {"role": "user", "x": False},', 25, 'true, false and null'],
    ['  {“role”: “user”},', 4, 'straight double quotes'],
  ]) {
    await paste(REQUEST, withLine40(line));
    assert.match((await read('[role=alert]'))[0], new RegExp(`line 40, column ${column}\\. .*${reason}`));
    assert.deepEqual(await caret(), { next: line[column - 1], inView: true });
  }

  // While the user types, the caret stays theirs until they ask.
  await type(REQUEST, '');
  await page.keyboard.type('{"a" 1, "b"');
  await read('[role=alert]');
  assert.equal((await caret()).next, undefined);
  await page.getByRole('button', { name: 'Go to the place' }).click();
  assert.equal((await caret()).next, '1');
});

test('coming back to a page that the browser has dropped gives a clean one', async (t) => {
  const { page, read, type, choose, pick } = await openHost(t);
  const state = async () => ({
    count: await read('#count'),
    fields: await page.$$eval('input, select, textarea', (all) => all.map(({ value, checked }) => [value, checked])),
    pane: await read('[data-mode]'),
  });
  const clean = await state();
  await choose('Chat');
  await choose('Ids');
  await page.getByRole('button', { name: 'Add a message' }).click();
  await type('Content', 'A third message');
  await pick('vision');
  await read('#count');
  await page.goto(new URL('../openapi.json', page.url()).href);
  await page.goBack();
  assert.deepEqual(await state(), clean);
});

test('a double click removes one message', async (t) => {
  const { page, choose } = await openHost(t);
  await choose('Chat');
  await page.getByLabel('Remove this message').first().dblclick();
  assert.deepEqual(await page.getByLabel('Role', { exact: true }).evaluateAll((all) => all.map(({ value }) => value)), [
    'user',
  ]);
});

test('text that the vocabulary cannot spell is shown as unknown', async (t) => {
  const { page, read, type, pick } = await openHost(t);
  await pick('bert');
  await type(TEXT, 'a 鬱 b');
  assert.deepEqual([await read('.unknown'), await read('.special')], [[' 鬱'], []]);
  assert.match((await read('#unknown-note'))[0], /^1 unknown token/);
  await page.locator('.unknown').hover();
  assert.deepEqual(await read('#detail'), ['Token 2: id 0 “[UNK]”, unknown']);
});
