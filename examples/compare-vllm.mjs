#!/usr/bin/env node
// Sends the same requests to a vLLM server and to tokenize-router, and reports where the tokens differ.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import express from 'express';
import { contextGuard, loadModel, tokenizeRouter } from 'tokenize-router';

const USAGE = `Usage: node examples/compare-vllm.mjs VLLM_URL MODEL_SOURCE [TEMPLATE_FILE...]

  MODEL_SOURCE      the Hub id or folder that vLLM serves
  TEMPLATE_FILE     a template to send with each chat; vLLM needs --trust-request-chat-template
  --model NAME      vLLM's name for the model (default: the first that it lists)
  --settings JSON   loadModel's settings, to mirror vLLM's flags
  --bodies FILE     your own /tokenize bodies, one JSON object a line

VLLM_API_KEY is sent to vLLM if it is set. The exit code is 1 if anything differs.`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: { type: 'string' }, settings: { type: 'string', default: '{}' }, bodies: { type: 'string' } },
});
const [url, source, ...templateFiles] = positionals;
if (!source) {
  console.error(USAGE);
  process.exit(2);
}

const question = { role: 'user', content: 'Wie ist das Wetter in Zürich? 🙂' };
const schema = { type: 'object', properties: { city: { type: 'string' }, days: { type: 'number', minimum: 0.5 } } };
const weather = { name: 'weather', description: 'Looks up the forecast.' };
const tools = [{ type: 'function', function: { ...weather, parameters: schema } }];
const call = { id: 'call00001', type: 'function', function: { name: 'weather', arguments: '{"days":2.0}' } };
const answered = [
  { role: 'assistant', content: null, reasoning: 'I need the forecast.', tool_calls: [call] },
  { role: 'tool', tool_call_id: call.id, content: 'Sunny' },
];
const prefill = { add_generation_prompt: false, continue_final_message: true };

const SAMPLES = [
  ['prompt', 'tokenize', { prompt: ' Hello,\r\n  wörld 你好 12345' }],
  ['chat', 'tokenize', { messages: [{ role: 'system', content: 'Be brief.' }, question] }],
  [
    'developer',
    'tokenize',
    { messages: [{ role: 'developer', content: [{ type: 'text', text: 'Rule.' }] }, question] },
  ],
  ['no reasoning', 'tokenize', { messages: [question], reasoning_effort: 'none' }],
  ['prefill', 'tokenize', { messages: [question, { role: 'assistant', content: 'Es ist ' }], ...prefill }],
  ['tools', 'tokenize', { messages: [question], tools }],
  ['tool result', 'tokenize', { messages: [question, ...answered], tools }],
  ['completion', 'completions', { prompt: 'Once upon a time' }],
  ['Anthropic', 'messages', { max_tokens: 1, messages: [question], tools: [{ ...weather, input_schema: schema }] }],
  ['Responses', 'responses', { input: [question], tools: [{ type: 'function', ...weather, parameters: schema }] }],
].map(([name, route, body]) => ({ name, route, body: JSON.stringify(body) }));

// Bodies stay text throughout, since parsing them would change the spelling of their numbers.
const withField = (body, key, value) => `{"${key}":${JSON.stringify(value)},${body.trimStart().slice(1)}`;
const isChat = ({ route, body }) => route === 'tokenize' && JSON.parse(body).messages != null;

function readRequests() {
  const lines = flags.bodies && readFileSync(flags.bodies, 'utf8').split('\n');
  const own = lines?.map((body, index) => ({ name: `line ${index + 1}`, route: 'tokenize', body }));
  const requests = own?.filter(({ body }) => body.trim()) ?? SAMPLES;
  if (templateFiles.length === 0) return requests;
  return templateFiles.flatMap((file) =>
    requests.filter(isChat).map(({ name, route, body }) => ({
      name: `${file}, ${name}`,
      route,
      body: withField(body, 'chat_template', readFileSync(file, 'utf8')),
    })),
  );
}

function client(base, key) {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return async (path, body) => {
    const response = await fetch(base + path, { method: body ? 'POST' : 'GET', headers, body });
    return { status: response.status, reply: await response.json().catch(() => ({})) };
  };
}

const vllm = client(url.replace(/(\/v1)?\/?$/, ''), process.env.VLLM_API_KEY);
const name = flags.model ?? (await vllm('/v1/models')).reply.data?.[0]?.id;
if (!name) throw new Error('vLLM lists no model. Check the URL and VLLM_API_KEY, or pass --model.');

const model = await loadModel(source, JSON.parse(flags.settings));
const options = { resolver: () => model, trustRequestChatTemplate: true };
const server = express()
  .use(tokenizeRouter(options), contextGuard({ ...options, refuseTooLong: false, refuseUncountable: true }))
  .use((_req, res) => res.json(res.locals.tokenCount))
  .listen(0, '127.0.0.1');
await once(server, 'listening');
const router = client(`http://127.0.0.1:${server.address().port}`);

const outcome = ({ status, reply }) => (status === 200 ? 'answers' : `refuses (${reply.error?.message.slice(0, 160)})`);
const refusals = (theirs, ours) =>
  theirs.status === 400 && ours.status === 400 ? '' : `vLLM ${outcome(theirs)}, the router ${outcome(ours)}`;

/** Each comparison gives a description of the difference, '' for none, or undefined where vLLM lacks the route. */
async function compareIds(body) {
  const [theirs, ours] = await Promise.all([vllm('/tokenize', body), router('/tokenize', body)]);
  if (theirs.status !== 200 || ours.status !== 200) return refusals(theirs, ours);
  const [want, got] = [theirs.reply.tokens, ours.reply.tokens];
  const at = (want.length > got.length ? want : got).findIndex((_, index) => want[index] !== got[index]);
  if (at < 0) return '';
  const around = async (ids) => JSON.stringify(await model.decode(ids.slice(Math.max(0, at - 4), at + 12)));
  return `at token ${at}, vLLM has ${await around(want)}, the router ${await around(got)}`;
}

async function compareCount(route, body) {
  const [theirs, ours] = await Promise.all([vllm(`/v1/${route}/render`, body), router(`/v1/${route}`, body)]);
  if (theirs.status === 404) return undefined;
  if (theirs.status !== 200 || ours.status !== 200) return refusals(theirs, ours);
  const want = [theirs.reply].flat().flatMap((rendered) => rendered.token_ids).length;
  return want === ours.reply.promptTokens
    ? ''
    : `vLLM renders ${want} ids, the guard counts ${ours.reply.promptTokens}`;
}

const tallies = {};
function report(check, request, difference) {
  tallies[check] ??= { same: 0, different: 0, skipped: 0 };
  if (difference === undefined) tallies[check].skipped++;
  else tallies[check][difference ? 'different' : 'same']++;
  if (!difference) return;
  console.log(`${check}, ${request.name}: ${difference}`);
  process.exitCode = 1;
}

for (const request of readRequests()) {
  const body = withField(request.body, 'model', name);
  if (request.route === 'tokenize') report('ids of /tokenize', request, await compareIds(body));
  const route = isChat(request) ? 'chat/completions' : request.route;
  if (route !== 'tokenize') report(`count for /v1/${route}`, request, await compareCount(route, body));
}
console.table(tallies);
server.close();
server.closeAllConnections();
