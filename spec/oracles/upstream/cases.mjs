// The servers that are recorded, and the requests that a router in front of each has to answer as it does.
import { blackPicture } from '../../../dist/lib/upstream/proof/picture.js';

export const TEMPLATE = `{%- if motto %}[{{ motto }}]{% endif %}{%- if tools %}{{ tools | tojson }}{% endif %}
{%- for m in messages %}<|im_start|>{{ m.role | upper }}: {{ m.reasoning_content or '' }}{{ m.content or '' }}<|im_end|>{% endfor %}
{%- if add_generation_prompt %}<|im_start|>ASSISTANT:{% endif %}`;

const KWARGS = '{"motto":"Less is more"}';
const TOOLS = ['--enable-auto-tool-choice', '--tool-call-parser', 'pythonic'];
const TOLD = ['--chat-template', 'TEMPLATE_FILE', '--enable-tokenizer-info-endpoint'];
const UNTOLD = ['--max-model-len', '768', '--chat-template', 'TEMPLATE_FILE', '--default-chat-template-kwargs', KWARGS];

export const SERVERS = {
  python: { program: 'python', flags: TOOLS },
  'python, other flags': { program: 'python', flags: [...TOOLS, ...UNTOLD] },
  'python, telling its template': { program: 'python', flags: [...TOOLS, ...TOLD] },
  'python, pictures': { program: 'python', model: 'vision', flags: [] },
  'python, smaller pictures': {
    program: 'python',
    model: 'vision',
    flags: ['--mm-processor-kwargs', '{"max_pixels":200704}'],
  },
  rust: { program: 'rust', flags: ['--max-model-len', '4096'] },
  'rust, other flags': { program: 'rust', flags: UNTOLD },
  llama: { program: 'llama', flags: [] },
  'llama, other flags': {
    program: 'llama',
    flags: ['--ctx-size', '768', '--chat-template-file', 'TEMPLATE_FILE', '--chat-template-kwargs', KWARGS],
  },
};

const user = { role: 'user', content: 'Is it 10000 km?\n\n  Say it in Welsh: ŵ 🙂' };
const schema = { type: 'object', properties: { b: { type: 'number', maximum: 'ONE' }, a: { type: 'string' } } };
const tools = [{ type: 'function', function: { name: 'map', description: 'Measures.', parameters: schema } }];
const call = { id: 'c', type: 'function', function: { name: 'map', arguments: '{"b":1.0}' } };
const called = [
  user,
  { role: 'assistant', content: '', reasoning_content: 'Look it up.', tool_calls: [call] },
  { role: 'tool', tool_call_id: 'c', content: '9999' },
];
const picture = { type: 'image_url', image_url: { url: blackPicture(900, 700) } };
const showing = { messages: [{ role: 'user', content: [picture, { type: 'text', text: 'What?' }] }] };
const CHAT = '/v1/chat/completions/render';

const cases = (list) =>
  Object.entries(list).map(([name, [path, body]]) => ({
    name,
    path,
    body: JSON.stringify({ model: 'm', ...body }).replace('"ONE"', '1.0'),
  }));

export const REQUESTS = {
  text: cases({
    prompt: ['/tokenize', { prompt: "It's 10000 km.\n\n  <|im_end|>DON'T ŵ 🙂" }],
    detokenize: ['/detokenize', { tokens: [526, 14, 561, 2] }],
    chat: ['/tokenize', { messages: [{ role: 'system', content: 'Be exact.' }, user] }],
    'tool result': ['/tokenize', { messages: called, tools }],
    'later developer message': ['/tokenize', { messages: [user, { role: 'developer', content: 'Rule.' }, user] }],
    'rendered chat': [CHAT, { messages: called, tools }],
    Anthropic: ['/v1/messages/count_tokens', { system: 'Be exact.', messages: [user], max_tokens: 5 }],
    Responses: ['/v1/responses/render', { instructions: 'Be exact.', input: user.content }],
  }),
  vision: cases({
    chat: ['/tokenize', { messages: [user] }],
    picture: ['/tokenize', showing],
    'rendered picture': [CHAT, showing],
  }),
};

/** Calls that single specs make, to be recorded with the rest. Refusals are among them. */
export const EXTRAS = cases({
  details: ['/tokenize', { messages: [user], return_token_strs: true, return_prompt: true }],
  thinking: [
    '/v1/messages/count_tokens',
    { messages: [user], max_tokens: 32000, thinking: { type: 'enabled', budget_tokens: 31999 } },
  ],
  batch: ['/tokenize', { prompt: ['a b', '', 'ŵ'] }],
  'picture by URL': [
    '/tokenize',
    { messages: [{ role: 'user', content: [{ ...picture, image_url: { url: 'x:y' } }] }] },
  ],
  long: [CHAT, { messages: [{ role: 'user', content: 'a '.repeat(900) }], max_tokens: 99999 }],
  'long Anthropic': ['/v1/messages/count_tokens', { messages: [{ role: 'user', content: 'a '.repeat(900) }] }],
});
