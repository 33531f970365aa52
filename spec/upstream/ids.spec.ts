import express from 'express';
import { tokenizeRouter } from '../../lib';
import { quietLogger } from '../support/models';
import { post, postBytes, until } from '../support/servers';
import { RECORDED, requestOf, useUpstreams } from './stand-in';

const { essenceOf } = require('./recording');
const { listen, folders, standIn, front, proven } = useUpstreams();

const TEXT = ['prompts', 'decoding'];
const CHATS = [...TEXT, 'chats', 'messages', 'responses'];
const CHAT_CASES = ['chat', 'tool result', 'later developer message', 'rendered chat', 'Anthropic'];

// For each server: the kinds that are proven, the settings that it takes, and the requests that need a call.
const OUTCOMES = {
  python: [CHATS, [], []],
  'python, other flags': [TEXT, [], [...CHAT_CASES, 'Responses']],
  'python, telling its template': [CHATS, ['chatTemplate'], []],
  'python, pictures': [[...CHATS, 'pictures'], [], []],
  'python, smaller pictures': [CHATS, [], ['picture', 'rendered picture']],
  rust: [CHATS, ['rebuildTokenizer'], ['later developer message']],
  'rust, other flags': [TEXT, ['rebuildTokenizer'], CHAT_CASES],
  llama: [['decoding'], expect.anything(), ['prompt', ...CHAT_CASES]],
  'llama, other flags': [['decoding'], expect.anything(), ['prompt', ...CHAT_CASES]],
};

describe.each(Object.keys(RECORDED))('in front of %s', (name) => {
  const { requests } = RECORDED[name];

  test("gives the server's ids, and calls it only for what is not proven", async () => {
    const { server, send, events, status } = await proven(name);
    const asked = [];
    for (const request of requests) {
      const before = server.calls.length;
      expect(essenceOf((await send(request)).body)).toEqual(request.expected);
      if (server.calls.length > before) asked.push(request.name);
      expect(events.at(-1).answeredBy).toBe(server.calls.length > before ? 'upstream' : 'local');
    }
    expect([status().local, status().adjusted, asked]).toEqual(OUTCOMES[name]);
  });

  test("gives the server's ids and length without the files", async () => {
    const { send, status } = await front((await standIn(name)).url);
    for (const request of requests) expect(essenceOf((await send(request)).body)).toEqual(request.expected);
    const length = name.endsWith('other flags') ? 768 : name.endsWith('pictures') ? 8192 : 4096;
    expect((await send(requests[0])).body.max_model_len).toBe(length);
    expect(status().asked.prompts).toMatch(/"sources"/);
  });
});

test('one option is enough, and a body without a model gets the only one', async () => {
  const router = tokenizeRouter({ upstream: `${(await standIn('python')).url}/v1/`, logger: quietLogger() });
  const url = await listen(express().use(router));
  const { body, expected } = requestOf('python', 'prompt');
  expect((await postBytes(`${url}/tokenize`, body.replace('"model":"m",', ''))).body.tokens).toEqual(expected.ids);
  expect(router.status()).toMatchObject([{ server: 'vllm', models: [{ name: 'm' }] }]);
  await router.close();
  expect((await post(`${url}/tokenize`, { prompt: 'a' })).status).toBe(503);
});

test('the status, the event and one log line give the first difference', async () => {
  const { send, events, logger, status, server } = await proven('python, other flags', { proveEveryMs: 50 });
  await send(requestOf('python', 'chat'));
  const { firstDifference, provenAt } = status();
  expect(firstDifference).toMatch(/^Probe "one question" differs: at token 0 the server has .*Less is more/);
  expect(events[0].askedBecause).toBe(firstDifference);
  await until(() => status().provenAt > provenAt);
  expect(logger.warn.mock.calls).toEqual([[expect.stringContaining(firstDifference)]]);
  expect(server.calls.filter(({ body }) => body.includes('image/png'))).toEqual([]);
});

test('a restart with other flags is found, though the list of models is the same', async () => {
  const { server, send, status } = await proven('python', { proveEveryMs: 50 });
  server.playing = 'python, telling its template';
  await until(() => status().adjusted.includes('chatTemplate'));
  const request = requestOf(server.playing, 'chat');
  expect(request.expected).not.toEqual(requestOf('python', 'chat').expected);
  expect((await send(request)).body.tokens).toEqual(request.expected.ids);
});

test('the huge picture is sent again only after the server was down', async () => {
  const { server, status, resolver } = await proven('python, pictures', { proveEveryMs: 50, listEveryMs: 20 });
  const first = status().provenAt;
  server.playing = 'python, smaller pictures';
  await until(() => status().provenAt > first);
  expect(status().local).toContain('pictures');
  server.fault = (_req, res) => res.destroy();
  await until(() => resolver.status()[0].error);
  server.fault = undefined;
  await until(() => status().asked.pictures?.includes('huge picture'));
});

describe('what is asked', () => {
  test.each(['details', 'batch', 'thinking'])('has the reply that the files give: %s', async (name) => {
    const { send, server } = await proven('python');
    const asking = await front(server.url);
    const request = requestOf('python', name);
    const { status, body } = await asking.send(request);
    expect([status, body]).toEqual([200, (await send(request)).body]);
  });

  test("includes what a proven model cannot count, and passes on the server's refusal", async () => {
    const { send, events } = await proven('python');
    const { status, body } = await send(requestOf('python', 'picture by URL'));
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(/server refuses.*not a multimodal/)]);
    expect(events[0].answeredBy).toBe('upstream');
  });

  test.each(['python, other flags', 'rust, other flags', 'llama, other flags'])('is guarded: %s', async (name) => {
    const { send } = await proven(name);
    const path = '/v1/chat/completions';
    const { body, expected } = requestOf(name, 'rendered chat');
    expect((await send({ path, body })).body).toMatchObject({ promptTokens: expected.ids.length, maxModelLen: 768 });
    expect((await send({ ...requestOf(name, 'long'), path })).body.error.code).toBe('context_length_exceeded');
    const anthropic = await send({ ...requestOf(name, 'long Anthropic'), path: '/v1/messages' });
    expect(anthropic.body.error.message).toMatch(/prompt is too long: \d+ tokens > 768/);
  });

  test('includes the chats of a format that only the server has', async () => {
    const server = await standIn('python');
    const sources = { m: { source: folders.text, tokenizerMode: 'qwen4' } };
    const { send, status } = await front({ url: server.url, sources });
    const request = requestOf('python', 'tool result');
    expect(status()).toMatchObject({ local: TEXT, firstDifference: undefined });
    expect((await send(request)).body.tokens).toEqual(request.expected.ids);
  });

  test("includes the tokenizer's config, without the server's paths", async () => {
    const { url } = await front((await standIn('python, telling its template')).url);
    const info = await (await fetch(`${url}/tokenizer_info`)).text();
    expect(JSON.parse(info).eos_token).toBe('<|im_end|>');
    expect(info).not.toContain('/models');
  });

  test('includes a Responses answer in parts, which the Rust server reads otherwise', async () => {
    const { ask, events } = await proven('rust');
    const count = (...texts) => {
      const content = texts.map((text) => ({ type: 'output_text', text }));
      return ask('/v1/responses/input_tokens', {
        input: [
          { role: 'assistant', content },
          { role: 'user', content: 'c' },
        ],
      });
    };
    expect([(await count('a')).status, events[0].answeredBy]).toEqual([200, 'local']);
    expect((await count('a', 'b')).body.error.message).toMatch(/--enable-scale-out/);
  });

  test('includes Responses bodies for an unknown server that cannot prove them', async () => {
    const server = await standIn(
      'python',
      (req, res) => req.url === '/v1/responses/render' && res.writeHead(404).end(),
    );
    server.cards = [{ id: 'm', owned_by: 'other' }];
    const { status } = await front({ url: server.url, sources: { m: folders.text } });
    expect(status().local).toEqual([...TEXT, 'chats', 'messages']);
  });

  test('does not try a missing route again', async () => {
    const server = await standIn('rust');
    const { send } = await front(server.url);
    for (let round = 0; round < 3; round++) await send(requestOf('rust', 'rendered chat'));
    expect(server.calls.filter(({ path }) => path.endsWith('/render'))).toHaveLength(1);
  });

  test.each([
    ['rust', '/v1/responses/input_tokens', { input: 'a' }, /--enable-scale-out/, 1],
    ['python', '/tokenize', { prompt: 'a', return_offsets: true }, /offsets/, 0],
    ['python', '/detokenize', { tokens: [1], skip_special_tokens: true }, /special tokens/, 0],
    ['python', '/tokenize', { prompt: Array(1001).fill('a') }, /1000 at most/, 0],
    ['python', '/tokenize', { messages: [{ role: 'user', content: 'a' }], chat_template: '{{1}}' }, /trustRequest/, 0],
    ['python', '/tokenize', { messages: 'a' }, /^messages/, 0],
    ['llama', '/tokenize', JSON.parse(requestOf('llama', 'picture by URL').body), /cannot count pictures/, 0],
  ])('is refused clearly: %s %s %#', async (name, path, body, message, calls) => {
    const server = await standIn(name, (req, res) => req.url.endsWith('/render') && res.writeHead(403).end());
    const { ask } = await front(server.url);
    expect((await ask(path, body)).body.error.message).toMatch(message);
    expect(server.calls.filter((call) => call.body)).toHaveLength(calls);
  });

  test("serves a model's methods, on a worker too", async () => {
    const server = await standIn('python');
    const model = await (await front(server.url, { workers: 1 })).resolver('m');
    const [prompt, chat, ids] = ['prompt', 'rendered chat', 'detokenize'].map((name) => requestOf('python', name));
    expect([...(await model.encode(JSON.parse(prompt.body).prompt))]).toEqual(prompt.expected.ids);
    expect(await model.decode(JSON.parse(ids.body).tokens)).toBe(ids.expected.prompt);
    expect(await model.count(chat.body + ' '.repeat(5 << 20))).toBe(chat.expected.ids.length);
    await expect(model.split('a')).rejects.toThrow(/"split" needs this model's files/);
    const local = await (await front({ url: server.url, sources: { m: folders.text } })).resolver('m');
    expect(await local.split('a')).toEqual([{ text: 'a', start: 0, end: 1 }]);
  });
});
