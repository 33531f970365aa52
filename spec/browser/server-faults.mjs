// What stands between the page and the router may answer in its place, or not at all.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { models } from './models.mjs';
import { openHost, TEXT } from './support.mjs';

/** The page works at first. Then `server.fault` answers its requests, while it is set. */
async function openFaulty(t) {
  const server = { fault: undefined };
  const front = (req, res, next) => (server.fault && req.method === 'POST' ? server.fault(res, next) : next());
  const opened = await openHost(t, { models }, {}, front);
  await opened.read('#count');
  return { ...opened, server };
}

test('an answer that is not the router’s is told as that, and asks for no key', async (t) => {
  const { page, read, type, server } = await openFaulty(t);
  for (const [fault, message] of [
    [(res) => res.send('<!doctype html><h1>Sign in</h1>'), /such as a sign-in page/],
    [(res) => res.json({ login: true }), /such as a sign-in page/],
    [(res) => res.redirect('/login'), /redirected the request. You may have to sign in/],
    [(res) => res.sendStatus(403), /forbids this request \(status 403\)/],
    [(res) => res.status(403).json({ error: { message: 'Not from this network.' } }), /403.*Not from this network/],
    [(res) => res.status(502).send('<h1>Bad gateway</h1>'), /answered with status 502/],
    [(res) => res.socket.destroy(), /cannot be reached/],
  ]) {
    server.fault = fault;
    await type(TEXT, `${message}`);
    assert.match((await read('[role=alert]'))[0], message);
    assert.deepEqual([await read('#count'), await read('#key-field')], [[], []]);
  }
  server.fault = undefined;
  await page.getByRole('button', { name: 'Try again' }).click();
  assert.equal((await read('#count')).length, 1);
});

test('a server that hangs replaces the old count, and its late answer is still shown', async (t) => {
  const { page, read, type, server } = await openFaulty(t);
  const held = new Promise((resolve) => {
    server.fault = (_res, next) => resolve(next);
  });
  await type(TEXT, 'Hi');
  assert.match((await read('[role=alert]'))[0], /has not answered/);
  assert.deepEqual(await read('#count'), []);
  (await held)();
  await page.locator('#count').waitFor();
  assert.deepEqual(await read('#tokens'), ['Hi']);
});

test('what only the model’s server can count is asked of /tokenize', async (t) => {
  const { read, type, choose, server } = await openFaulty(t);
  const refusal = { error: { message: 'Not here.', code: 'unsupported_content' } };
  server.fault = (res, next) => (res.req.path === '/tokenize' ? next() : res.status(400).json(refusal));
  await choose('Ids');
  await type(TEXT, 'Hello there');
  assert.deepEqual(await read('.token'), Array.from(await models.demo.encode('Hello there'), String));
});
