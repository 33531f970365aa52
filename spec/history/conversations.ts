// Agents' traffic: conversations that grow, branch, are edited and take turns, in each API's shape.
import * as fc from 'fast-check';

const FILLER = [
  'Some words, ',
  'x = [1, 2.0]\n',
  '日本語🙂 ',
  '<|im_start|>',
  '</think>',
  '"\\ ',
  '<|end|>[INST]',
  '  \n',
];

/** Long enough to be kept, and alike but for one letter in the middle. */
const text = fc.tuple(fc.constantFrom(...FILLER), fc.constantFrom(...'abc')).map(([filler, letter]) => {
  const half = filler.repeat(Math.ceil(401 / filler.length));
  return half + letter + half;
});
const turn = fc.record({ said: text, result: text, number: fc.constantFrom('1', '1.0', '2'), calls: fc.boolean() });
const step = fc.record({
  from: fc.nat(2),
  to: fc.nat(2),
  change: fc.constantFrom('grow', 'grow', 'grow', 'repeat', 'edit', 'drop'),
  at: fc.nat(),
  turn,
});

/** Lists of turns, one for each request. */
export const traffic = fc
  .tuple(fc.array(turn, { minLength: 6, maxLength: 8 }), fc.array(step, { minLength: 8, maxLength: 12 }))
  .map(([opening, steps]) => {
    const conversations = [opening, opening, opening];
    return steps.map(({ from, to, change, at, turn }) => {
      const turns = conversations[from];
      const place = at % turns.length;
      const changed = {
        grow: [...turns, turn],
        repeat: turns,
        edit: turns.with(place, turn),
        drop: turns.toSpliced(place, 1),
      };
      conversations[to] = changed[change].length > 0 ? changed[change] : turns;
      return conversations[to];
    });
  });

const idOf = (index) => `call${String(index).padStart(5, '0')}`;
const signature = { name: 'run', description: 'Runs it. '.repeat(40) };
const schema = { type: 'object', properties: { n: { type: 'number', default: '#1.0#' } } };

const SHAPES = {
  chatCompletions: (turns) => ({
    messages: turns
      .flatMap(({ said, result, number, calls }, at) => {
        const call = { id: idOf(at), type: 'function', function: { name: 'run', arguments: `{"n":${number}}` } };
        const calling = [
          { role: 'assistant', tool_calls: [call] },
          { role: 'tool', tool_call_id: call.id, content: result },
        ];
        return [
          { role: 'user', content: said },
          ...(calls ? calling : []),
          { role: 'assistant', content: result, reasoning: said },
        ];
      })
      .concat({ role: 'user', content: 'Go on.' }),
    tools: [{ type: 'function', function: { ...signature, parameters: schema } }],
  }),
  messages: (turns) => ({
    messages: turns
      .flatMap(({ said, result, number, calls }, at) => {
        const mark = at === turns.length - 1 && { cache_control: { type: 'ephemeral' } };
        const calling = [
          {
            role: 'assistant',
            content: [{ type: 'tool_use', id: idOf(at), name: 'run', input: { n: `#${number}#` } }],
          },
          { role: 'user', content: [{ type: 'tool_result', tool_use_id: idOf(at), content: result }] },
        ];
        return [
          { role: 'user', content: [{ type: 'text', text: said, ...mark }] },
          ...(calls ? calling : []),
          { role: 'assistant', content: result },
        ];
      })
      .concat({ role: 'user', content: 'Go on.' }),
    tools: [{ ...signature, input_schema: schema }],
    max_tokens: 9,
  }),
  responses: (turns) => ({
    input: turns
      .flatMap(({ said, result, number, calls }, at) => {
        const calling = [
          { type: 'function_call', call_id: idOf(at), name: 'run', arguments: `{"n":${number}}` },
          { type: 'function_call_output', call_id: idOf(at), output: result },
        ];
        return [
          { role: 'user', content: said },
          { role: 'assistant', content: result },
          ...(calls ? calling : []),
          ...(calls ? [{ role: 'assistant', content: said }] : []),
        ];
      })
      .concat({ role: 'user', content: 'Go on.' }),
    tools: [{ type: 'function', ...signature, parameters: schema }],
  }),
};

export const RENDER_PATHS = {
  chatCompletions: '/v1/chat/completions/render',
  messages: '/v1/messages/render',
  responses: '/v1/responses/render',
};

/** Numbers are written between two # signs above, so that `1.0` keeps its spelling. */
export const bodyFor = (api, turns, fields = {}) =>
  JSON.stringify({ ...SHAPES[api](turns), ...fields }).replace(/"#([\d.]+)#"/g, '$1');
