import supertest from 'supertest';
import { createModel, loadModel, modelResolver, tokenizeRouter } from '../../lib';
import { DEMO, definitionIn, demoOracle, quietLogger } from '../support/models';
import { EXPRESS } from '../support/servers';

const HI = [{ role: 'user', content: 'Hi' }];
let model;
beforeAll(async () => {
  model = await loadModel(DEMO);
});

describe.each(EXPRESS)('on %s', (_, express) => {
  const serve = (options) => supertest(express().use(tokenizeRouter({ logger: quietLogger(), ...options })));
  const withDemo = (options) => serve({ models: { demo: model }, ...options });

  it.each(['/api/tokenize', '/api/v1/tokenize', '/api/Tokenize/', '/api/tokenize?x=1'])(
    'answers at %s',
    async (path) => {
      const app = express().use('/api', tokenizeRouter({ models: { demo: model } }));
      const tokens = await demoOracle.encode('Hello');
      const reply = await supertest(app).post(path).send({ prompt: 'Hello' }).expect(200);
      expect(reply.body).toEqual({ count: tokens.length, max_model_len: 4096, tokens, token_strs: null });
    },
  );

  it("leaves the host's routes, bodies and errors alone", async () => {
    const app = express()
      .use('/failing', (_req, _res, next) => next(new Error('theirs')))
      .use(tokenizeRouter({ models: { demo: model } }))
      .post('/other', (req, res) => req.pipe(res))
      .all('/tokenize', (req, res) => res.send(req.method))
      .use((error, _req, res, _next) => res.status(418).send(error.message));
    const other = await supertest(app).post('/other').type('json').send('{broken').expect(200, '{broken');
    expect(other.headers['x-request-id']).toBeUndefined();
    await supertest(app).get('/tokenize').expect(200, 'GET');
    await supertest(app).options('/tokenize').expect(200, 'OPTIONS');
    await supertest(app).post('/failing').expect(418, 'theirs');
    await supertest(app).post('/tokenize').send({}).expect(400);
  });

  it.each(['json', 'raw', 'text'])("works after the host's express.%s()", async (parser) => {
    const app = express().use(express[parser]({ type: '*/*' }), tokenizeRouter({ models: { demo: model } }));
    const reply = await supertest(app).post('/tokenize').send({ prompt: 'é 中' }).expect(200);
    expect(reply.body.tokens).toEqual(await demoOracle.encode('é 中'));
  });

  it('reads the body itself after a parser that skipped it', async () => {
    const app = express().use(express.urlencoded({ extended: false }), tokenizeRouter({ models: { demo: model } }));
    await supertest(app).post('/tokenize').send({ prompt: '' }).expect(200);
  });

  it('finds models by name, alias and default, and by nothing else', async () => {
    const models = { a: { source: DEMO, maxModelLen: 1, aliases: ['first'] }, b: { source: DEMO, maxModelLen: 2 } };
    const [without, chosen] = [serve({ models }), serve({ models, defaultModel: 'b' })];
    const ask = async (client, name) => (await client.post('/tokenize').send({ model: name, prompt: '' })).body;
    expect((await ask(without, 'first')).max_model_len).toBe(1);
    expect((await ask(chosen, '')).max_model_len).toBe(2);
    for (const name of [undefined, '__proto__', DEMO])
      expect((await ask(without, name)).error).toMatchObject({ code: 'model_not_found', param: 'model' });
  });

  it('gives the resolver the name, the request and its id', async () => {
    const resolver = jest.fn(async () => model);
    const reply = await serve({ resolver })
      .post('/tokenize')
      .set('X-Request-Id', 'abc')
      .send({ model: 'm', prompt: '' });
    expect(reply.headers['x-request-id']).toBe('abc');
    expect(resolver.mock.calls.map(([name, { req, requestId }]) => [name, req.path, requestId])).toEqual([
      ['m', '/tokenize', 'tokenize-abc'],
    ]);
  });

  it("replaces an unusable request id, and keeps the host's", async () => {
    const long = await withDemo().post('/tokenize').set('X-Request-Id', 'x'.repeat(200)).send({ prompt: '' });
    expect(long.headers['x-request-id']).toMatch(/^[\da-f-]{36}$/);
    const setId = (_req, res, next) => res.set('X-Request-Id', 'hosts') && next();
    const app = express().use(setId, tokenizeRouter({ models: { demo: model } }));
    await supertest(app).post('/tokenize').send({ prompt: '' }).expect('X-Request-Id', 'hosts');
  });

  it.each([
    ['throws', () => Promise.reject(Object.assign(new Error('/secret/path'), { body: 'the prompt' }))],
    ['returns no model', () => ({})],
  ])('answers 500 and logs when the resolver %s', async (_, resolver) => {
    const logger = quietLogger();
    const reply = await serve({ resolver, logger })
      .post('/tokenize')
      .set('X-Request-Id', 'r1')
      .send({ prompt: 'the prompt' });
    expect([reply.status, reply.body]).toEqual([
      500,
      {
        error: {
          message: expect.not.stringContaining('secret'),
          type: 'server_error',
          param: null,
          code: 'server_error',
        },
      },
    ]);
    expect(logger.error.mock.calls).toEqual([[expect.stringContaining('tokenize-r1')]]);
    expect(logger.error.mock.calls[0][0]).not.toContain('the prompt');
  });

  it('keeps quiet when the host has answered first', async () => {
    const onRequest = jest.fn();
    const resolver = (_name, { req }) => req.res.status(504).end() && model;
    await serve({ resolver, onRequest }).post('/tokenize').send({ prompt: 'a' }).expect(504);
    expect(onRequest).toHaveBeenCalledTimes(1);
  });

  it('reports each request once, without its text, even to a hook that fails', async () => {
    const onRequest = jest.fn(() => Promise.reject(new Error('hook')));
    const client = withDemo({ onRequest });
    const { body } = await client.post('/v1/tokenize').set('X-Request-Id', 'e').send({ messages: HI }).expect(200);
    await client.post('/tokenize').send({ model: 'other', prompt: 'a' }).expect(404);
    const common = { route: '/tokenize', durationMs: expect.any(Number), passedOn: false, answeredBy: 'local' };
    expect(onRequest.mock.calls.flat()).toEqual([
      { ...common, model: 'demo', tokens: body.count, outcome: 'ok', requestId: 'tokenize-e' },
      { ...common, outcome: 'model_not_found', requestId: expect.stringMatching(/^tokenize-/) },
    ]);
  });

  it('sends null for an unknown context length, and warns once', async () => {
    const logger = quietLogger();
    const client = serve({ models: { bare: await createModel({ 'tokenizer.json': definitionIn(DEMO) }) }, logger });
    for (const prompt of ['a', 'b'])
      expect((await client.post('/tokenize').send({ prompt })).body.max_model_len).toBeNull();
    expect(logger.warn.mock.calls).toEqual([[expect.stringContaining('maxModelLen')]]);
  });

  it('closes the models that it loaded, and not a resolver that it was given', async () => {
    const routers = [
      tokenizeRouter({ models: { demo: DEMO } }),
      tokenizeRouter({ resolver: modelResolver({ demo: DEMO }) }),
    ];
    const statuses = [];
    for (const router of routers) {
      await router.ready;
      await router.close();
      statuses.push((await supertest(express().use(router)).post('/tokenize').send({ prompt: '' })).status);
    }
    expect(statuses).toEqual([503, 200]);
  });
});

it.each([
  [undefined, /must be an object/],
  [{}, /either "models".*or a "resolver"/],
  [{ models: { a: DEMO }, resolver: () => model }, /either/],
  [{ model: { a: DEMO } }, /Did you mean "models"/],
  [{ models: {} }, /at least one/],
  [{ models: { a: 5 } }, /Hub id, a folder/],
  [{ models: { a: { source: DEMO, max_model_len: 5 } } }, /Did you mean "maxModelLen"/],
  [{ models: { a: { source: DEMO, maxModelLen: '5' } } }, /"maxModelLen" must be a whole number/],
  [{ models: { a: { source: DEMO, aliases: ['b'] }, b: DEMO } }, /"b" names two models/],
  [{ models: { a: DEMO }, defaultModel: 'b' }, /one of the models: a/],
  [{ models: { a: DEMO }, limits: { body: 1 } }, /The options are: bodyBytes/],
  [{ models: { a: DEMO }, trustRequestChatTemplate: 'false' }, /true or false/],
  [{ models: { a: DEMO }, logger: {} }, /warn and error/],
])('refuses the options %j', (options, message) => expect(() => tokenizeRouter(options)).toThrow(message));
