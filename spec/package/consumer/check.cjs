const assert = require('node:assert/strict');
const { once } = require('node:events');
const express = require('express');

/** Serves the model in the working directory, and uses the threads, both engines, the templates and the page. */
module.exports = async function check(tokenizeRouter, options) {
  const models = { demo: './model', ...(options.playground && { general: './general' }) };
  const router = tokenizeRouter({ models, defaultModel: 'demo', ...options });
  const server = express().use(router).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  async function post(path, body) {
    const headers = { 'Content-Type': 'application/json' };
    const reply = await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
    assert.equal(reply.status, 200, await reply.clone().text());
    return reply.json();
  }

  const content = 'Long enough for a worker thread. '.repeat(10_000);
  const { tokens } = await post('/tokenize', { messages: [{ role: 'user', content }] });
  assert.ok((await post('/detokenize', { tokens })).prompt.includes(`user\n${content}`));
  if (options.playground) {
    assert.deepEqual((await post('/tokenize', { model: 'general', prompt: 'a' })).tokens, [1]);
    assert.match(await (await fetch(`${url}/playground`)).text(), /<script>.+<\/script>/s);
  }
  server.close().closeAllConnections();
  console.log('checked');
};
