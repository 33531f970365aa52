// The chats among the probes.
import type { Api } from '../../api';
import type { Trait } from '../../chat/traits';

export const say = (role: string, content: unknown, more?: object) => ({ role, content, ...more });
export const text = (words: string) => ({ type: 'text', text: words });

const SYSTEM = say('system', 'Be brief.');
const QUESTION = say('user', ' Wie ist das Wetter in Zürich? 🙂\n');
const DEVELOPER = say('developer', 'Be kind.');
const ANSWERED = [QUESTION, say('assistant', 'Es ist')];
const AGAIN = say('user', 'And tomorrow?');
const REASONING = 'I need the forecast.';

const city = { type: 'string', description: 'Such as "Zürich" <CH> & more' };
const WEATHER = { name: 'weather', description: 'Looks up the forecast.' };
const toolWith = (days: object) => ({
  type: 'function',
  function: { ...WEATHER, parameters: { type: 'object', properties: { days, city }, required: ['city'] } },
});
const tools = [
  toolWith({ type: 'number', minimum: 0.5 }),
  { type: 'function', function: { name: 'time', parameters: { type: 'object', properties: {} } } },
];
const { parameters } = tools[0].function;
const CALL = { name: 'weather', arguments: '{"days":2.0,"city":"Zürich"}' };
const callWith = (sent: string) =>
  say('assistant', null, {
    reasoning_content: REASONING,
    tool_calls: [{ id: 'call00001', type: 'function', function: { ...CALL, arguments: sent } }],
  });
const calling = callWith(CALL.arguments);
const RESULT = say('tool', '{"sky": "clear"}', { tool_call_id: 'call00001' });

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

export const CHATS = {
  'one question': { messages: [QUESTION] },
  'system prompt': { messages: [SYSTEM, QUESTION, say('assistant', ' Sonnig. '), AGAIN] },
  'developer message': { messages: [DEVELOPER, QUESTION] },
  'text in parts': { messages: [say('user', [text('One.'), text('Two.')])] },
  'earlier reasoning': { messages: [QUESTION, say('assistant', 'Sonnig.', { reasoning: REASONING }), AGAIN] },
  tools: { messages: [SYSTEM, QUESTION], tools },
  'tools that may not be called': { messages: [QUESTION], tools, tool_choice: 'none' },
  'tool result': { messages: [QUESTION, calling, RESULT], tools },
  'earlier tool result': { messages: [QUESTION, calling, RESULT, say('assistant', 'Sonnig.'), AGAIN], tools },
  ...Object.fromEntries(
    EFFORTS.map((it) => [`reasoning effort ${it}`, { messages: [QUESTION], reasoning_effort: it }]),
  ),
};

const use = { type: 'tool_use', id: 'call00001', name: 'weather', input: { city: 'Zürich' } };
export const MESSAGES = {
  'Anthropic question': { system: 'Be brief.', messages: [QUESTION] },
  'Anthropic without thinking': { messages: [QUESTION], thinking: { type: 'disabled' } },
  'Anthropic with thinking': { messages: [QUESTION], thinking: { type: 'enabled', budget_tokens: 1024 } },
  'Anthropic tool result': {
    system: [text('Be brief.'), text('Be kind.')],
    tools: [{ ...WEATHER, input_schema: parameters }],
    messages: [
      QUESTION,
      say('assistant', [{ type: 'thinking', thinking: REASONING, signature: 's' }, text('Wait.'), use]),
      say('user', [{ type: 'tool_result', tool_use_id: 'call00001', content: 'Clear' }]),
    ],
  },
};

const output = (words: string) => ({ type: 'output_text', text: words, annotations: [] });
const answer = (...texts: string[]) => ({
  type: 'message',
  id: 'msg_1',
  status: 'completed',
  ...say('assistant', texts.map(output)),
});
export const RESPONSES = {
  'Responses question': { instructions: 'Be brief.', input: 'Wie ist das Wetter?' },
  'Responses answer in parts': { input: [QUESTION, answer('One.', 'Two.'), AGAIN] },
  'Responses tool result': {
    tools: [{ type: 'function', ...WEATHER, parameters }],
    input: [
      QUESTION,
      { type: 'reasoning', id: 'rs_1', summary: [{ type: 'summary_text', text: REASONING }] },
      answer('Wait.'),
      { type: 'function_call', call_id: 'call00001', ...CALL },
      { type: 'function_call_output', call_id: 'call00001', output: 'Clear' },
    ],
  },
};

/** A difference in one of these leaves all other chats proven. */
export const RARE_CHATS: [Trait, Api, object][] = [
  ['a later system message', 'chatCompletions', { messages: [SYSTEM, QUESTION, SYSTEM, AGAIN] }],
  ['a later developer message', 'chatCompletions', { messages: [SYSTEM, DEVELOPER, QUESTION] }],
  ['a later developer message', 'chatCompletions', { messages: [QUESTION, DEVELOPER, AGAIN] }],
  ['a later Anthropic system message', 'messages', { system: 'Be kind.', messages: [QUESTION, SYSTEM, AGAIN] }],
  [
    'a later Anthropic system message',
    'messages',
    { messages: [QUESTION, say('system', [text('a'), text('b')]), AGAIN] },
  ],
  ['a final answer', 'chatCompletions', { messages: ANSWERED }],
  ['a final answer', 'chatCompletions', { messages: ANSWERED, add_generation_prompt: false }],
  [
    'a final answer',
    'chatCompletions',
    { messages: ANSWERED, add_generation_prompt: false, continue_final_message: true },
  ],
  ['a final Anthropic answer', 'messages', { messages: ANSWERED }],
  ['a rare number', 'chatCompletions', { messages: [QUESTION], tools: [toolWith({ type: 'number', minimum: 1e-7 })] }],
  [
    'a rare number',
    'chatCompletions',
    { messages: [QUESTION, callWith('{"days":[1e-7,1e20,123456789012345678901]}'), RESULT], tools },
  ],
  ['a separator character', 'chatCompletions', { messages: [say('user', '\x1c Hi \x1f')] }],
  ['tools in kwargs', 'tokenize', { messages: [QUESTION], tools, chat_template_kwargs: { tools: tools.slice(1) } }],
];
