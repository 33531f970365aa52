import { Agent } from 'node:http';
import { gzipSync } from 'node:zlib';
import { createProxyMiddleware } from 'http-proxy-middleware';
import { contextGuard, createModel, loadModel, modelResolver, tokenizeRouter } from '../../lib';
import { DEMO, definitionIn, demoOracle, PLAIN_TEMPLATE, quietLogger } from '../support/models';
import { EXPRESS, echo, post, postBytes, useServers } from '../support/servers';

const listen = useServers();
const LENGTH = 50;
const CHAT = '/v1/chat/completions';
const messages = [{ role: 'user', content: 'Hello' }];
const IMAGE = [{ role: 'user', content: [{ type: 'image_url', image_url: { url: 'data:,' } }] }];
let resolver;
let chatIds;

beforeAll(async () => {
  const models = {
    demo: await loadModel(DEMO, { maxModelLen: LENGTH, chatTemplate: PLAIN_TEMPLATE }),
    refusing: await loadModel(DEMO, { chatTemplate: "{{ raise_exception('no') }}" }),
    bare: await createModel({ 'tokenizer.json': definitionIn(DEMO) }),
    down: '/no/such/folder',
  };
  resolver = modelResolver(models, { defaultModel: 'demo', logger: quietLogger() });
  chatIds = await demoOracle.encode('user: Hello\n');
});

describe.each(EXPRESS)('on %s', (_, express) => {
  const guard = (options) =>
    contextGuard({ resolver, logger: quietLogger(), limits: { bodyBytes: 400_000 }, ...options });
  const showCount = (_req, res) => res.json({ count: res.locals.tokenCount });
  const counting = (options) => listen(express().use(guard(options), showCount));

  it.each([
    [CHAT, { messages }, 'max_tokens'],
    [CHAT, { messages }, 'max_completion_tokens'],
    ['/v1/completions', { prompt: 'user: Hello\n' }, 'max_tokens'],
    ['/v1/responses', { input: 'Hello' }, 'max_output_tokens'],
    ['/v1/messages', { messages }, 'max_tokens'],
  ])('passes an exact fit to %s, and not one token more', async (path, body, field) => {
    const url = (await counting({ overflow: 'refuse' })) + path;
    const room = LENGTH - chatIds.length;
    expect((await post(url, { ...body, [field]: room })).body.count).toEqual({
      counted: true,
      model: 'demo',
      promptTokens: chatIds.length,
      completionTokens: room,
      completions: 1,
      maxModelLen: LENGTH,
    });
    const refusal = await post(url, { ...body, [field]: room + 1 });
    expect(refusal.status).toBe(400);
    expect(refusal.body.error.message).toMatch(
      new RegExp(`is ${LENGTH} tokens.* needs ${LENGTH + 1}|${room + 1} > ${LENGTH}$`),
    );
    expect(refusal.body).toMatchObject(
      path === '/v1/messages' ? { type: 'error' } : { error: { code: 'context_length_exceeded' } },
    );
  });

  it('adds up a batch, and holds each prompt to the limit alone', async () => {
    const url = `${await counting()}/v1/completions`;
    const ids = (count) => Array(count).fill(5);
    expect((await post(url, { prompt: [ids(49), ids(40)], max_tokens: 1 })).body.count.promptTokens).toBe(89);
    expect((await post(url, { prompt: [ids(1), ids(50)], max_tokens: 1 })).status).toBe(400);
    expect((await post(url, { prompt: ids(7) })).body.count.promptTokens).toBe(7);
  });

  it('only counts if told so, or if the limit is unknown', async () => {
    const told = await post((await counting({ refuseTooLong: false })) + CHAT, { messages, max_tokens: 999 });
    const unknown = await post(`${await counting()}/v1/completions`, { model: 'bare', prompt: 'a', max_tokens: 1e9 });
    expect([told.body.count.counted, unknown.body.count.counted]).toEqual([true, true]);
  });

  it.each([
    [{ model: 'theirs', messages }, 'model_not_found', 404],
    [{ model: 'down', messages }, 'model_unavailable', 503],
    [{ model: 'refusing', messages }, 'invalid_request_error', 400],
    [{ model: 'bare', messages }, 'invalid_request_error', 400],
    [{ messages: IMAGE }, 'unsupported_content', 400],
    [{ messages, padding: ' '.repeat(400_000) }, 'request_too_large', 413],
  ])('passes on or refuses what it cannot count (%#)', async (body, reason, status) => {
    expect((await post((await counting()) + CHAT, body)).body.count).toMatchObject({
      counted: false,
      reason,
      message: expect.any(String),
    });
    expect(await post((await counting({ refuseUncountable: true })) + CHAT, body)).toMatchObject({
      status,
      body: { error: { code: reason } },
    });
  });

  it.each(['/V1/Chat/Completions/', '/v1//chat/%63ompletions', '/openai/deployments/x/chat/completions?api-version=1'])(
    'guards %s too',
    async (path) => expect((await post((await counting()) + path, { messages, max_tokens: 999 })).status).toBe(400),
  );

  it.each(['/v1/audio/speech', '/games/1/score', '/messages', '/v1/threads/1/messages', '/v1/messages/count_tokens'])(
    'ignores %s',
    async (path) => {
      expect((await post((await counting({ refuseUncountable: true })) + path, { messages })).body).toEqual({});
    },
  );

  describe('in front of a proxy', () => {
    const spelled = ` { "messages" : [{"role":"user","content":"\\u00e9"}], "t": 1.0 }\r\n`;
    const huge = JSON.stringify({ messages, padding: 'x'.repeat(3e6) });
    let url;
    beforeAll(async () => {
      const proxy = createProxyMiddleware({ target: await listen(echo) });
      url = await listen(express().use(tokenizeRouter({ resolver, limits: { bodyBytes: 400_000 } }), guard(), proxy));
    });

    it.each([
      ['odd spelling', spelled],
      ['gzip', gzipSync(spelled), { 'content-encoding': 'gzip' }],
      ['chunks', [spelled.slice(0, 9), spelled.slice(9)]],
      ['a body for a worker', spelled.padEnd(300_000)],
      ['an oversized body', huge],
      ['oversized chunks', huge.match(/.{1,50000}/g)],
      ['malformed JSON', '{"a"'],
      ['another type', spelled, { 'content-type': 'text/plain' }],
      ['no body', ''],
      ['no chunks', [], { 'transfer-encoding': 'chunked' }],
    ])('forwards %s byte for byte', async (...[, body, headers]) => {
      const reply = await postBytes(url + CHAT, body, headers);
      expect(reply.headers).toMatchObject({ 'x-upstream': CHAT });
      expect(reply.headers['x-request-id']).toBeUndefined();
      expect(reply.bytes.equals(Buffer.from(Array.isArray(body) ? body.join('') : body))).toBe(true);
    });

    it.each([
      ['/v1/messages/count_tokens', { model: 'theirs', messages }],
      ['/v1/messages/count_tokens', { model: 'bare', messages }],
      ['/v1/messages/count_tokens', { messages: [{ role: 'user', content: [{ type: 'image', source: {} }] }] }],
      ['/v1/responses/input_tokens', { input: 'a', previous_response_id: 'r' }],
      ['/v1/responses/input_tokens', { input: 'a'.repeat(1e6) }],
    ])('lets the upstream answer %s for what we cannot count (%#)', async (path, body) => {
      expect((await post(url + path, body)).bytes.toString()).toBe(JSON.stringify(body));
    });
  });

  it('lets a reply stream', async () => {
    let finish;
    const target = await listen((_req, res) => {
      res.write('first');
      finish = () => res.end();
    });
    const url = await listen(express().use(guard(), createProxyMiddleware({ target })));
    const reply = await fetch(url + CHAT, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ messages }),
    });
    expect(Buffer.from((await reply.body.getReader().read()).value).toString()).toBe('first');
    finish();
  });

  it('works under a mount point, before and after a body parser', async () => {
    const show = (req, res) => res.json([req.body, res.locals.tokenCount.promptTokens]);
    for (const chain of [
      [guard(), express.json()],
      [express.json(), guard()],
    ]) {
      const url = await listen(express().use('/v1', ...chain, show));
      expect((await post(url + CHAT, { messages })).body).toEqual([{ messages }, chatIds.length]);
    }
  });

  it('keeps the connection usable when the host ignores a body that was partly read', async () => {
    const [url, agent] = [(await counting()) + CHAT, new Agent({ keepAlive: true, maxSockets: 1 })];
    for (const body of [[' '.repeat(5e6)], '{}']) expect((await postBytes(url, body, {}, { agent })).status).toBe(200);
    agent.destroy();
  });
});

it('needs a resolver', () => expect(() => contextGuard({})).toThrow(/modelResolver/));
