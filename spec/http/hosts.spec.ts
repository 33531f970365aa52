// Hosts whose requests are not a plain socket's, or not ours alone.
import { once } from 'node:events';
import { connect, createServer, Http2ServerRequest, Http2ServerResponse } from 'node:http2';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import serverlessExpress from '@codegenie/serverless-express';
import serverlessHttp from 'serverless-http';
import { contextGuard, loadModel, tokenizeRouter } from '../../lib';
import { DEMO, demoOracle } from '../support/models';
import { EXPRESS, JSON_TYPE, postBytes, useServers } from '../support/servers';

const listen = useServers();
const GUARDED = '/v1/completions';
const PROMPT = 'Un café';
const OVER_LONG = JSON.stringify({ prompt: 'a b '.repeat(50) });
const BODIES = [100, 400_000].map((size) => JSON.stringify({ prompt: PROMPT }).padEnd(size));
let resolver;
let ids;
beforeAll(async () => {
  const demo = await loadModel(DEMO, { maxModelLen: 20 });
  resolver = (name) => (name ? undefined : demo);
  ids = await demoOracle.encode(PROMPT);
});

const show = (req, res) => res.end(JSON.stringify({ body: req.body, tokens: res.locals.tokenCount?.promptTokens }));
const chain = (express) => [
  tokenizeRouter({ resolver }),
  contextGuard({ resolver }),
  express.json({ limit: 1e6 }),
  show,
];

/** Each makes of an app a function that posts to it. */
const lambda = (wrap) => async (app) => async (path, body) => {
  const event = {
    version: '2.0',
    rawPath: path,
    rawQueryString: '',
    headers: { ...JSON_TYPE, 'content-length': `${Buffer.byteLength(body)}` },
    requestContext: { http: { method: 'POST', path, sourceIp: '127.0.0.1' } },
    body,
  };
  const reply = await wrap(app)(event, {});
  return { status: reply.statusCode, body: JSON.parse(reply.body) };
};

const sessions = [];
afterAll(() => sessions.map((it) => it.close()));

/** Express would swap in the prototypes of HTTP/1, so its bridges to HTTP/2 give it these. */
function bridged(app) {
  for (const [name, { prototype }] of Object.entries({ request: Http2ServerRequest, response: Http2ServerResponse }))
    app[name] = Object.create(prototype, {
      ...Object.getOwnPropertyDescriptors(Object.getPrototypeOf(app[name])),
      app: { value: app },
    });
  return app;
}

async function http2(app) {
  const server = createServer(app).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = connect(`http://127.0.0.1:${server.address().port}`);
  sessions.push(client, server);
  return async (path, body) => {
    const stream = client.request({
      ':method': 'POST',
      ':path': path,
      ...JSON_TYPE,
      'content-length': Buffer.byteLength(body),
    });
    const [headers] = await once(stream.end(body), 'response');
    return { status: headers[':status'], body: JSON.parse(Buffer.concat(await stream.toArray())) };
  };
}

describe.each(EXPRESS)('on %s', (_, express) => {
  it.each([
    ['serverless-http', lambda(serverlessHttp)],
    ['serverless-express', lambda((app) => serverlessExpress({ app }))],
    ['HTTP/2', (app) => http2(bridged(app))],
    ['HTTP/2 with a bare router', () => http2((req, res) => express.Router().use(chain(express))(req, res, () => {}))],
  ])('serves and guards under %s', async (_, open) => {
    const send = await open(express().use(chain(express)));
    for (const body of BODIES) {
      expect((await send('/tokenize', body)).body.tokens).toEqual(ids);
      expect((await send(GUARDED, body)).body).toEqual({ body: { prompt: PROMPT }, tokens: ids.length });
    }
    expect((await send(GUARDED, OVER_LONG)).body.error.code).toBe('context_length_exceeded');
    expect((await send('/tokenize', '')).body.error.code).toBe('json_parse_error');
    const long = await send('/detokenize', JSON.stringify({ tokens: Array(100_000).fill(0) }));
    expect(long.body.prompt).toBe((await demoOracle.decode([0])).repeat(100_000));
  });

  describe.each([undefined, 'utf8'])("behind a host's data listener, with the encoding %s", (encoding) => {
    let heard;
    function listener(req, _res, next) {
      const chunks = [];
      if (encoding) req.setEncoding(encoding);
      req.on('data', (chunk) => chunks.push(Buffer.from(chunk)));
      heard = once(req, 'end').then(() => Buffer.concat(chunks).toString());
      next();
    }
    const gather = async (req, res) => res.json(JSON.parse((await req.setEncoding('utf8').toArray()).join('')));
    const parse = encoding ? [gather] : [express.json({ limit: 1e6 }), (req, res) => res.json(req.body)];
    const other = JSON.stringify({ model: 'theirs', input: 'a' });

    it.each([
      ['the guard', () => contextGuard({ resolver }), GUARDED, BODIES],
      ['the router and the guard', () => [tokenizeRouter({ resolver }), contextGuard({ resolver })], GUARDED, BODIES],
      ['a counting route', () => tokenizeRouter({ resolver }), '/v1/responses/input_tokens', [other]],
    ])('%s leaves the body for both the listener and a parser', async (_, ours, path, bodies) => {
      const url = await listen(express().use(listener, ours(), parse));
      for (const body of bodies) {
        expect((await postBytes(url + path, body)).body).toEqual(JSON.parse(body));
        expect(await heard).toBe(body);
      }
    });

    it('lets the listener hear a body that nobody else reads', async () => {
      const waitForIt = async (_req, res) => res.json(await heard);
      const url = await listen(express().use(listener, contextGuard({ resolver }), waitForIt));
      expect((await postBytes(url + GUARDED, BODIES[0])).body).toBe(BODIES[0]);
      expect((await postBytes(url + GUARDED, OVER_LONG)).status).toBe(400);
      expect(await heard).toBe(OVER_LONG);
    });
  });

  it('reads a body that arrived while earlier middleware waited', async () => {
    const url = await listen(express().use((_req, _res, next) => void setTimeout(30).then(next), chain(express)));
    const reply = await postBytes(url + GUARDED, gzipSync(BODIES[0]), { 'content-encoding': 'gzip' });
    expect(JSON.parse(reply.bytes)).toEqual({ body: { prompt: PROMPT }, tokens: ids.length });
  });
});
