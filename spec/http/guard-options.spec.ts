import { gzipSync } from 'node:zlib';
import express from 'express';
import { createProxyMiddleware } from 'http-proxy-middleware';
import { contextGuard, loadModel, modelResolver, TokenizeError, tokenizeRouter } from '../../lib';
import { DEMO, demoOracle, PLAIN_TEMPLATE, quietLogger } from '../support/models';
import { echo, post, postBytes, useServers } from '../support/servers';

const listen = useServers();
const LIMIT = 60;
const CHAT = '/v1/chat/completions';
const user = (content) => [{ role: 'user', content }];
const messages = user('Hello');
const LONG = 'word '.repeat(99);
const sizeOf = async (text) => (await demoOracle.encode(`user: ${text}\n`)).length;
const load = (chatTemplate) => loadModel(DEMO, { maxModelLen: LIMIT, chatTemplate });
let resolver;
let size;

beforeAll(async () => {
  resolver = modelResolver({ demo: await load(PLAIN_TEMPLATE) });
  size = await sizeOf('Hello');
});

const guard = (options) => contextGuard({ resolver, logger: quietLogger(), ...options });
const show = (req, res) => res.json({ count: res.locals.tokenCount, body: req.body });
const guarded = (options) => listen(express().use(guard(options), show));

describe('the wording', () => {
  const errorFor = async (path, body) => (await post((await guarded({ overflow: 'refuse' })) + path, body)).body.error;

  it("is Anthropic's on its API", async () => {
    expect((await errorFor('/v1/messages', { messages: user(LONG), max_tokens: 1 })).message).toBe(
      `prompt is too long: ${await sizeOf(LONG)} tokens > ${LIMIT} maximum`,
    );
    for (const max_tokens of [LIMIT, 32_000])
      expect((await errorFor('/v1/messages', { messages, max_tokens })).message).toBe(
        `input length and \`max_tokens\` exceed context limit: ${size} + ${max_tokens} > ${LIMIT}`,
      );
  });

  it('calls the prompt too long only if it is, and asks for no compaction that cannot help', async () => {
    expect(await errorFor(CHAT, { messages: user(LONG) })).toMatchObject({
      code: 'context_length_exceeded',
      message: expect.stringMatching(/prompt is too long.*maximum context length is 60 tokens/),
    });
    expect((await errorFor(CHAT, { messages, max_tokens: LIMIT })).message).not.toMatch(/too long/);
    const alone = await errorFor('/v1/responses', { input: 'Hello', max_output_tokens: 32_000 });
    expect(alone).toMatchObject({ code: 'invalid_request_error', param: 'max_output_tokens' });
    expect(alone.message).not.toMatch(/too long|context|too many/);
  });
});

describe('clamping', () => {
  const spelled = (limit, padding = '') =>
    `\ufeff { "max_tokens":7, "x":{"max_tokens":999}, "s":"é\\"max_tokens\\":999${padding}", "t": 1.0,
      "max\\u005ftokens" :\t${limit} , "messages":${JSON.stringify(messages)} }\r\n`;
  const LARGE = ' '.repeat(5e6);

  it.each([
    ['plain bytes', spelled(999)],
    ['another spelling of the number', spelled('9.99e2')],
    ['a quoted number', spelled('"999"')],
    ['chunks', [spelled(999).slice(0, 30), spelled(999).slice(30)]],
    ['gzip', gzipSync(spelled(999)), { 'content-encoding': 'gzip' }],
    ['a body for a worker', spelled(999, LARGE), {}, LARGE],
  ])('changes one number in %s', async (...[, body, headers, padding]) => {
    let seen;
    const target = await listen((req, res) => {
      seen = req.headers;
      echo(req, res);
    });
    const url = await listen(express().use(guard({ overflow: 'clamp' }), createProxyMiddleware({ target })));
    const expected = Buffer.from(spelled(LIMIT - size, padding));
    expect((await postBytes(url + CHAT, body, headers)).bytes.equals(expected)).toBe(true);
    expect([seen['content-length'], seen['content-encoding']]).toEqual([String(expected.length), undefined]);
  });

  it("reaches the body of the host's earlier parser, and the count", async () => {
    const url = await listen(express().use(express.json(), guard({ overflow: 'clamp' }), show));
    expect((await post(url + CHAT, { messages, max_tokens: 999 })).body).toMatchObject({
      body: { messages, max_tokens: LIMIT - size },
      count: { completionTokens: LIMIT - size },
    });
  });

  it.each([
    [{}, { messages }],
    [{ refuseTooLong: false }, { messages, max_tokens: 999 }],
  ])('leaves a body alone with %j for %j', async (options, body) => {
    const url = await listen(express().use(guard({ overflow: 'clamp', ...options }), express.json(), show));
    expect((await post(url + CHAT, body)).body.body).toEqual(body);
  });
});

describe('a part that cannot be counted', () => {
  const beside = (part) => (text) => ({ messages: user([{ type: 'text', text }, part]) });
  const call = (args) => ({ id: 'c', type: 'function', function: { name: 'f', arguments: args } });

  it.each([
    ['a picture by URL', CHAT, beside({ type: 'image_url', image_url: { url: 'http://127.0.0.1/a.png' } })],
    ['audio', CHAT, beside({ type: 'input_audio', input_audio: { data: '', format: 'wav' } })],
    ['a document', '/v1/messages', beside({ type: 'document', source: {} })],
    ['a stored response', '/v1/responses', (input) => ({ input, previous_response_id: 'r' })],
    ['a stored item', '/v1/responses', (text) => ({ input: [{ id: 'i' }, ...user(text)] })],
    ['an item reference', '/v1/responses', (text) => ({ input: [{ type: 'item_reference', id: 'i' }, ...user(text)] })],
  ])('hides no text: %s', async (_, path, bodyWith) => {
    const url = (await guarded()) + path;
    expect((await post(url, bodyWith('Hello'))).body.count).toMatchObject({ counted: false, atLeast: size });
    expect((await post(url, bodyWith(LONG))).status).toBe(400);
  });

  it('hides no text: half a character, in a message or in a call', async () => {
    const model = await load('{% for m in messages %}{{ m.content }}{{ m.tool_calls }}{% endfor %}');
    const url = (await guarded({ resolver: () => model, refuseUncountable: false })) + CHAT;
    for (const half of [user('\ud83d'), [{ role: 'assistant', tool_calls: [call('{"a":"\ud83d"}')] }]])
      expect((await post(url, { messages: [...half, ...user(LONG)] })).body.error.code).toBe('context_length_exceeded');
  });

  it('gives a lower bound, though two texts take more tokens once they meet', async () => {
    const model = await load(
      '{% for m in messages %}{% for part in m.content %}{{ part.text }}{% endfor %}{% endfor %}',
    );
    const count = async (text) => (await demoOracle.encode(text)).length;
    const [left, right] = ['Enough words to have a margin: tokenize', 'role'];
    const apart = (await count(left)) + (await count(right));
    expect(await count(left + right)).toBeGreaterThan(apart);
    const parts = [
      { type: 'text', text: left },
      { type: 'video_url', video_url: { url: 'v' } },
      { type: 'text', text: right },
    ];
    const reply = await post((await guarded({ resolver: () => model })) + CHAT, { messages: user(parts) });
    expect(reply.body.count.atLeast).toBeLessThanOrEqual(apart);
  });

  it('is for a function to judge', async () => {
    const refuseUncountable = jest.fn(({ atLeast }, req) => atLeast === undefined || req.query.strict === '1');
    const url = `${await guarded({ refuseUncountable })}/v1/responses`;
    const stored = { input: 'Hello', previous_response_id: 'r' };
    expect((await post(url, stored)).status).toBe(200);
    expect((await post(`${url}?strict=1`, stored)).body.error.param).toBe('previous_response_id');
    expect((await post(url, { model: 'theirs', input: 'Hello' })).status).toBe(404);
  });

  it("goes to the host's error handler if that function throws", async () => {
    const refuseUncountable = () => JSON.parse('');
    const app = express().use(guard({ refuseUncountable }), (error, _req, res, _next) => res.json(error.name));
    expect((await post((await listen(app)) + CHAT, { model: 'theirs', messages })).body).toBe('SyntaxError');
  });
});

it.each([
  [new TokenizeError('overloaded', 'Busy.'), 503, 503],
  [new Error('A worker died.'), 500, 200],
])('passes no request for a fault of its own: %s', async (fault, status, onlyCounting) => {
  const failing = () => Promise.reject(fault);
  expect((await post((await guarded({ resolver: failing })) + CHAT, { messages })).status).toBe(status);
  const counting = await guarded({ resolver: failing, refuseTooLong: false });
  expect((await post(counting + CHAT, { messages })).status).toBe(onlyCounting);
});

it('counts the completions, and keeps the ids of every prompt', async () => {
  const tokens = (_req, res) => res.json({ ...res.locals.tokenCount, tokens: [...res.locals.tokenCount.tokens] });
  const url = await listen(express().use(guard({ keepTokens: true }), tokens));
  const ids = [...(await demoOracle.encode('one')), ...(await demoOracle.encode('two'))];
  const batch = await post(`${url}/v1/completions`, { prompt: ['one', 'two'], n: 3 });
  expect(batch.body).toMatchObject({ completions: 6, tokens: ids });
  expect((await post(`${url}/v1/embeddings`, { input: ['one', 'two'] })).body).toMatchObject({
    completions: 0,
    tokens: ids,
  });
});

it("takes a host's own path for the API that it is told", async () => {
  const url = `${await guarded({ api: 'messages' })}/ask`;
  expect((await post(url, { messages })).body.count.promptTokens).toBe(size);
  expect((await post(url, { system: LONG, messages })).body).toMatchObject({ type: 'error' });
  expect(await (await fetch(url)).json()).toEqual({});
});

it('refuses a batch whose shared tools would be rendered without end', async () => {
  const url = await guarded({ limits: { bodyBytes: 5000 }, refuseUncountable: true });
  const tools = [{ type: 'function', function: { name: 'f', description: LONG } }];
  expect((await post(`${url}${CHAT}/batch`, { messages: Array(20).fill(messages), tools })).status).toBe(413);
});

it.each([
  ['leaves tools out, though the chat names one', PLAIN_TEMPLATE, CHAT, 1],
  ['leaves tools out, on /tokenize', PLAIN_TEMPLATE, '/tokenize', 1],
  ['shows them, though not by name', `{{ tools | length if tools }}${PLAIN_TEMPLATE}`, CHAT, 0],
])('warns once if a template %s', async (_, template, path, warnings) => {
  const model = await load(template);
  const options = { resolver: () => model, logger: quietLogger() };
  const url = (await listen(express().use(tokenizeRouter(options), contextGuard(options), show))) + path;
  const tools = [{ type: 'function', function: { name: 'Hello' } }];
  for (const body of [{ messages }, { messages, tools }, { messages, tools }]) await post(url, body);
  expect(options.logger.warn.mock.calls).toEqual(Array(warnings).fill([expect.stringContaining('tools out')]));
});

it.each([{ overflow: 'truncate' }, { api: 'anthropic' }, { refuseUncountable: 'yes' }])(
  'refuses the option %j',
  (options) => expect(() => guard(options)).toThrow(TypeError),
);
