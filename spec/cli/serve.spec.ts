import { execFileSync } from 'node:child_process';
import request from 'supertest';
import { checkerOf } from '../http/openapi-support';
import { DEMO, useCommand } from './support';

const { serve, run } = useCommand();
const shipped = require('../../dist/openapi.json');
const faultsOf = checkerOf(shipped);

describe('with a key', () => {
  const NAME = `it's "$(exit 1)" \`x\``;
  const withKey = { Authorization: 'Bearer first-key' };
  let server;
  let api;
  beforeAll(async () => {
    const flags = ['--api-key', 'first-key', 'second-key', '--max-model-len=2K', '--limit=bodyBytes=1k'];
    server = await serve([DEMO, '--served-model-name', NAME, 'alias', ...flags]);
    api = request(server.url);
  });

  test('it listens on loopback, and prints a curl line that a shell reads as meant', () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(server.output.stdout).not.toContain('first-key');
    const script = `TOKENIZE_ROUTER_API_KEY=key; printf '%s\\n' ${/curl .*/.exec(server.output.stdout)}`;
    const words = `${execFileSync('sh', ['-c', script])}`.trim().split('\n');
    expect(words).toEqual(expect.arrayContaining([`${server.url}/tokenize`, 'Authorization: Bearer key']));
    expect(JSON.parse(words.at(-1)).model).toBe(NAME);
  });

  test.each(Object.keys(shipped.paths).filter((path) => path !== '/health'))('%s needs the key', async (path) => {
    const reply = await api[Object.keys(shipped.paths[path])[0]](path).expect(401);
    expect(reply.body.error.code).toBe('invalid_api_key');
    expect(faultsOf(path, reply)).toEqual([]);
  });

  test.each([
    ['/health', 200],
    ['/', 302],
    ['/playground', 200],
    ['/playground/models', 401],
    ['/openapi.json', 401],
    ['/unknown', 401],
  ])('without the key, %s gives %i', async (path, status) => expect((await api.get(path)).status).toBe(status));

  test.each([
    [{ Authorization: 'bearer second-key' }, 200],
    [{ 'x-api-key': 'first-key' }, 200],
    [{ Authorization: 'Bearer first-ke' }, 401],
    [{ Authorization: 'first-key' }, 401],
    [{ Authorization: 'Bearer ' }, 401],
  ])('%j gives %i', async (headers, status) => expect((await api.get('/v1/models').set(headers)).status).toBe(status));

  test('it lists every name, and serves the document that is shipped', async () => {
    const reply = await api.get('/v1/models').set(withKey);
    expect(reply.body.data).toMatchObject([NAME, 'alias'].map((id) => ({ id, max_model_len: 2048 })));
    expect(faultsOf('/v1/models', reply)).toEqual([]);
    expect((await api.get('/openapi.json').set(withKey)).body).toEqual(shipped);
  });

  test.each(['/unknown', '/tokenize', '/%zz'])("GET %s is a 404 in OpenAI's shape", async (path) => {
    expect((await api.get(path).set(withKey).expect(404)).body).toEqual({
      error: { message: expect.any(String), type: 'invalid_request_error', param: null, code: 'not_found' },
    });
  });

  test('what cannot be counted gets its own error', async () => {
    const count = (body) => api.post('/v1/responses/input_tokens').set(withKey).send(body);
    expect((await count({ model: 'other', input: 'Hi' })).body.error.code).toBe('model_not_found');
    expect((await count({ input: 'x'.repeat(1000) })).body.error.code).toBe('request_too_large');
  });

  test('metrics count requests and tokens, under served names only', async () => {
    await api
      .post('/detokenize')
      .set(withKey)
      .send({ model: 'alias', tokens: [70, 80, 90] });
    await api.post('/detokenize').set(withKey).send({ model: 'invented', tokens: [] });
    const reply = await api.get('/metrics').set(withKey);
    expect(faultsOf('/metrics', reply)).toEqual([]);
    expect(reply.text.split('\n')).toEqual(
      expect.arrayContaining([
        'tokenize_router_requests_total{route="/detokenize",model="alias",outcome="ok"} 1',
        'tokenize_router_requests_total{route="/detokenize",model="",outcome="model_not_found"} 1',
        'tokenize_router_tokens_total{route="/detokenize",model="alias"} 3',
        'tokenize_router_request_duration_seconds_count{route="/detokenize",model="alias"} 1',
      ]),
    );
  });

  test('a second server on the port says what to do', async () => {
    const second = await run(['serve', DEMO, '--port', new URL(server.url).port]);
    expect(second).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('Choose another --port') });
  });
});

test('several models, the key from the environment, and no playground', async () => {
  const args = [DEMO, DEMO, '--served-model-name', 'a', 'b', '--no-playground'];
  const { url } = await serve(args, { env: { TOKENIZE_ROUTER_API_KEY: 'key' } });
  const api = request.agent(url).set('x-api-key', 'key');
  expect((await request(url).get('/v1/models')).status).toBe(401);
  expect((await api.post('/tokenize').send({ model: 'b', prompt: 'Hi' })).status).toBe(200);
  expect((await api.post('/tokenize').send({ prompt: 'Hi' })).status).toBe(404);
  expect((await api.get('/playground')).status).toBe(404);
});

test.each([
  [[DEMO, '--api-key', ''], 2, 'It is empty'],
  [[DEMO, '--host', ''], 2, 'It is empty'],
  [[DEMO, '--max-model-len', '0'], 2, 'positive whole number'],
  [[DEMO, DEMO], 2, 'used twice'],
  [[DEMO, DEMO, '--served-model-name', 'a'], 2, 'one for each model'],
  [[DEMO, '--default-model', 'other'], 2, '--default-model must be one of'],
  [[DEMO, './missing'], 3, 'does not exist'],
  [['./missing', '--api-server-count=2'], 3, 'does not exist'],
])('serve %j does not start, and says why once', async (args, code, message) => {
  const result = await run(['serve', ...args, '--port=0']);
  expect(result).toMatchObject({ code, stdout: '' });
  expect(result.stderr.split(message)).toHaveLength(2);
});
