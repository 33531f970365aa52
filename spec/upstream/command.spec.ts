import { useCommand } from '../cli/support';
import { postBytes } from '../support/servers';
import { requestOf, useUpstreams } from './stand-in';

const { folders, standIn } = useUpstreams();
const { run, serve, file } = useCommand();

test("serve --upstream serves the server's models, with its key", async () => {
  const server = await standIn('rust, other flags');
  const env = { TOKENIZE_ROUTER_UPSTREAM_API_KEY: 'key' };
  const { url, output } = await serve([folders.text, '--served-model-name=m', `--upstream=${server.url}`], { env });
  const { body, expected } = requestOf(server.playing, 'chat');
  expect((await postBytes(`${url}/tokenize`, body)).body.tokens).toEqual(expected.ids);
  expect(await (await fetch(`${url}/v1/models`)).json()).toMatchObject({ data: [{ id: 'm', max_model_len: 768 }] });
  expect(output.stderr).toMatch(/answered here: prompts, decoding;/);
  expect(server.calls.at(-1).headers.authorization).toBe('Bearer key');
});

test.each([
  ['rust', 0, /adjusted +rebuildTokenizer.*chats +answered here.*except +chats with a later developer message/s],
  ['python, other flags', 1, /prompts +answered here.*chats +asked of the server. Probe "one question" differs/s],
])('verify on %s exits with %i', async (name, code, text) => {
  const bodies = file('bodies.jsonl', `${requestOf(name, 'chat').body}\r\n\n`);
  const server = await standIn(name);
  const result = await run(['verify', server.url, folders.text, '--bodies', bodies]);
  expect(result).toEqual({ code, stdout: expect.stringMatching(text), stderr: '' });
  expect(server.calls.some(({ body }) => body.includes('10000 km'))).toBe(true);
});

test('verify says when there is nothing to compare, or no server', async () => {
  const server = await standIn('llama');
  const { code, stdout } = await run(['verify', server.url, 'm', '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([3, { server: 'llama-server', models: [{ name: 'm', local: [] }] }]);
  server.fault = (_req, res) => res.writeHead(401).end();
  expect(await run(['verify', server.url])).toMatchObject({ code: 1, stderr: expect.stringMatching(/API key/) });
});

test.each([
  [['serve'], /Give a model to serve, or --upstream/],
  [['serve', '--upstream=localhost:1'], /must be a URL/],
  [['serve', '--upstream=http://127.0.0.1:1', '--max-model-len=8'], /Give the model's files too/],
])('%j is wrong usage', async (args, message) => {
  expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
