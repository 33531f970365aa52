// Bad requests on every route: values drawn from the schemas with wrong ones mixed in, and then damaged bytes.
import { readFileSync } from 'node:fs';
import { pathOf, printTable, randomSource } from '../support.mjs';
import { check, withHost } from './host.mjs';

const REQUESTS = Number(process.env.REQUESTS ?? 30_000);
const ROUTES = {
  '/tokenize': 'tokenize-request.json',
  '/detokenize': 'detokenize-request.json',
  '/v1/messages/count_tokens': 'messages-request.json',
  '/v1/responses/input_tokens': 'responses-request.json',
  '/v1/chat/completions': 'chat-completions-request.json',
  '/v1/completions': 'completions-request.json',
  '/v1/responses': 'responses-request.json',
  '/v1/messages': 'messages-request.json',
  '/tokenizer_info': 'tokenize-request.json',
};
const STRINGS = [
  '',
  'user',
  'assistant',
  'tool',
  'system',
  'text',
  'function',
  '\ud800',
  '__proto__',
  '{"1":1.0}',
  '{{',
  '{{ messages }}',
];
const ODD = [null, true, -1, 0.5, 2 ** 32, 1e300, [], {}, [null], [[]], { 0: 1, constructor: 1 }, ...STRINGS];

const { below, pick } = randomSource(1);
const files = {};
const fileOf = (name) => (files[name] ??= JSON.parse(readFileSync(pathOf(`../schemas/${name}`))));

function generate(schema, file, depth) {
  if (depth > 9 || below(40) === 0 || typeof schema !== 'object') return pick(ODD);
  const { $ref, properties, required = [], items, then, allOf = [], anyOf, oneOf = anyOf } = schema;
  const parts = [...allOf, ...(oneOf ? [pick(oneOf)] : []), ...(then ? [below(2) ? then : (schema.else ?? {})] : [])];
  const values = parts.map((part) => generate(part, file, depth));
  if ($ref) {
    const [name, pointer = ''] = $ref.split('#');
    const target = pointer
      .split('/')
      .slice(1)
      .reduce((it, key) => it[key], fileOf(name || file));
    values.push(generate(target, name || file, depth));
  }
  const type = Array.isArray(schema.type) ? pick(schema.type) : schema.type;
  if ('const' in schema || schema.enum) return pick(schema.enum ?? [schema.const]);
  if (type === 'array') return Array.from({ length: 1 + below(3) }, () => generate(items, file, depth + 1));
  if (type && type !== 'object')
    return { string: pick(STRINGS), boolean: below(2) === 0, null: null }[type] ?? below(300);
  const chosen = Object.entries(properties ?? {}).filter(
    ([key]) => key !== 'model' && (required.includes(key) || below(4) === 0),
  );
  const own = Object.fromEntries(chosen.map(([key, member]) => [key, generate(member, file, depth + 1)]));
  return values.find((value) => value?.constructor !== Object) ?? Object.assign({}, ...values, own);
}

function damage(bytes) {
  const at = below(bytes.length);
  const inserted = pick([
    Buffer.of(below(256)),
    Buffer.from(pick([...'{}[]",:\\'])),
    bytes.subarray(below(bytes.length)),
    Buffer.of(),
  ]);
  return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + below(4))]);
}

const statuses = {};
await withHost(async (send) => {
  let left = REQUESTS;
  async function client() {
    while (left-- > 0) {
      const [path, file] = pick(Object.entries(ROUTES));
      const whole = Buffer.from(JSON.stringify(generate(fileOf(file), file, 0)));
      const body = below(3) === 0 ? damage(whole) : whole;
      const reply = await (path === '/tokenizer_info'
        ? send(`${path}?model=${escape(body.toString().slice(0, 200))}`)
        : send(path, body));
      statuses[reply.status] = (statuses[reply.status] ?? 0) + 1;
      check(
        reply.status === 200 || (reply.status < 500 && reply.json().error.message),
        `${path} gave ${reply.status} for ${body}`,
      );
    }
  }
  await Promise.all(Array.from({ length: 8 }, client));
});
printTable(
  `${REQUESTS} generated requests`,
  ['Status', 'Replies'],
  Object.entries(statuses).map(([status, count]) => [status, `${count}`]),
);
