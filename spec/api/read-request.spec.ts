import { readRequest } from '../../lib/api';
import { BUDGET, bodyOf, read, thrownBy } from '../chat/helpers';

const HI = { messages: [{ role: 'user', content: 'Hi' }] };
const saying = (content, role = 'user', keys = {}) => ({ messages: [{ role, content, ...keys }] });
const OPEN = { add_generation_prompt: false, continue_final_message: true };

describe('the request in a body', () => {
  it('has the defaults of the prompt form', () => {
    expect(read('tokenize', { prompt: '', model: null, messages: null, return_tokens: null, tools: 5 })).toEqual({
      prompts: [''],
      batch: false,
      addSpecialTokens: true,
      returnTokens: true,
      returnTokenStrs: false,
      returnPrompt: false,
      returnOffsets: false,
      completionTokens: null,
      completionField: null,
      n: 1,
      truncation: null,
      gaps: null,
    });
  });

  it.each([
    [
      'tokenize',
      { prompt: ['a'], add_special_tokens: false },
      { prompts: ['a'], batch: true, addSpecialTokens: false },
    ],
    [
      'tokenize',
      { prompt: 'a', return_tokens: false, return_offsets: true },
      { returnTokens: false, returnOffsets: true },
    ],
    [
      'tokenize',
      { ...HI, return_token_strs: true, return_prompt: true },
      { returnTokenStrs: true, returnPrompt: true },
    ],
    ['tokenize', { ...HI, prompt: 5, truncate_prompt_tokens: 1 }, { prompts: [HI], addSpecialTokens: false }],
    ['detokenize', { tokens: [0, 7] }, { tokens: [0, 7], skipSpecialTokens: false }],
    ['detokenize', { tokens: [], skip_special_tokens: true }, { skipSpecialTokens: true }],
    ['completions', { prompt: 'a' }, { prompts: ['a'], batch: false, addSpecialTokens: true, completionTokens: null }],
    ['completions', { prompt: [1, 2], max_tokens: 0 }, { prompts: [[1, 2]], batch: false, completionTokens: 0 }],
    ['completions', { prompt: [[1], [2]] }, { prompts: [[1], [2]], batch: true }],
    ['completions', { prompt: ['a', 'b'] }, { prompts: ['a', 'b'], batch: true }],
    [
      'chatCompletions',
      { ...HI, max_tokens: 5, max_completion_tokens: 7 },
      { completionTokens: 7, returnTokens: false },
    ],
    ['chatCompletions', { ...HI, max_tokens: 5, max_completion_tokens: null }, { completionTokens: 5 }],
    ['messages', { ...HI, max_tokens: 9 }, { completionTokens: 9 }],
    [
      'chatCompletions',
      { ...HI, max_completion_tokens: '7', n: '2' },
      { completionField: 'max_completion_tokens', completionTokens: 7, n: 2 },
    ],
    ['completions', { prompt: ['1', '2'], max_tokens: true }, { prompts: ['1', '2'], completionTokens: 1 }],
    ['detokenize', { tokens: ['1', 2, '+3'] }, { tokens: [1, 2, 3] }],
    ['messages', HI, { prompts: [HI], completionTokens: null }],
    ['responses', { input: 'Hi', max_output_tokens: 3, truncation: 'disabled' }, { completionTokens: 3 }],
    ['responses', { input: 'Hi', previous_response_id: null }, { prompts: [HI] }],
  ])('on %s reads %j', (api, body, request) => {
    expect(read(api, body)).toMatchObject(request);
  });
});

describe('an invalid body', () => {
  it.each([
    ['tokenize', 'null', null],
    ['tokenize', {}, null],
    ['detokenize', [], null],
    ['tokenize', { prompt: 5 }, 'prompt'],
    ['tokenize', { prompt: ['a', 5] }, 'prompt[1]'],
    ['tokenize', { prompt: 'a\ud83e' }, 'prompt'],
    ['tokenize', { prompt: ['a', '\udc00'] }, 'prompt[1]'],
    ['tokenize', { prompt: 'a', messages: 'Hi' }, 'messages'],
    ['tokenize', { prompt: 'a', model: 5 }, 'model'],
    ['tokenize', { messages: [] }, 'messages'],
    ['tokenize', { messages: [{}] }, 'messages[0].role'],
    ['tokenize', saying(5), 'messages[0].content'],
    ['tokenize', saying('\ud83e'), 'messages[0].content'],
    ['tokenize', saying([{ type: 'constructor' }]), 'messages[0].content[0].type'],
    ['tokenize', { ...HI, tools: [{ function: {} }] }, 'tools[0].function.name'],
    ['tokenize', { ...HI, reasoning_effort: 'some' }, 'reasoning_effort'],
    ['tokenize', { ...saying('a', 'assistant'), continue_final_message: true }, 'continue_final_message'],
    ['tokenize', { ...HI, ...OPEN }, 'continue_final_message'],
    ['detokenize', { tokens: [1, -1] }, 'tokens[1]'],
    ['detokenize', { tokens: [1.5] }, 'tokens[0]'],
    ['detokenize', { tokens: [2 ** 32] }, 'tokens[0]'],
    ['detokenize', '{"tokens":[1e999]}', 'tokens[0]'],
    ['completions', { prompt: [1, 'a'] }, 'prompt'],
    ['completions', { prompt: [] }, 'prompt'],
    ['chatCompletions', { ...HI, max_tokens: -1 }, 'max_tokens'],
    ['messages', saying('a', 'tool'), 'messages[0].role'],
    ['messages', { ...HI, tools: [{ name: 'f' }] }, 'tools[0].input_schema'],
    ['responses', {}, 'input'],
    ['responses', { input: 'a', tools: [{ type: 'namespace', name: 'n'.repeat(257), tools: [] }] }, 'tools[0].name'],
    ['responses', { input: [{ content: 'a' }] }, 'input[0].role'],
    ['responses', { input: [{ type: 'function_call', name: 'f' }] }, 'input[0].call_id'],
  ])('on %s names the field at fault in %j', (api, body, param) => {
    expect(thrownBy(() => read(api, body))).toMatchObject({
      code: 'invalid_request_error',
      param,
      message: expect.stringContaining(param ?? 'request body'),
    });
  });

  it('is told the forms that a field may take', () => {
    expect(() => read('completions', { prompt: {} })).toThrow(/prompt .* a list of texts/);
    expect(() => read('tokenize', { prompt: {} })).toThrow('prompt must be of type string or array.');
  });

  it('is held to the limits', () => {
    const limits = { batchSize: 2, messages: 2 };
    const chat = (length) => ({ messages: Array(length).fill(HI.messages[0]) });
    const pairs = [
      [{ prompt: ['a', 'b'] }, { prompt: ['a', 'b', 'c'] }, 'prompt'],
      [chat(2), chat(3), 'messages'],
    ];
    for (const [within, over, param] of pairs) {
      expect(() => read('tokenize', within, limits)).not.toThrow();
      expect(thrownBy(() => read('tokenize', over, limits))).toMatchObject({ status: 400, param });
    }
  });
});

describe('what cannot be counted', () => {
  it.each([
    ['tokenize', saying(['a', { type: 'input_audio' }]), 'messages[0].content[1]'],
    ['tokenize', saying([{ type: 'file', file: {} }]), 'messages[0].content[0]'],
    ['tokenize', saying([{ video_url: 'u' }]), 'messages[0].content[0]'],
    ['tokenize', saying('a', 'assistant', { reasoning: { type: 'prompt_embeds' } }), 'messages[0].reasoning'],
    ['tokenize', saying([{ type: 'image_url', uuid: 'cached' }]), 'messages[0].content[0]'],
    ['completions', { prompt_embeds: 'AAAA' }, 'prompt_embeds'],
    ['messages', saying([{ type: 'image', source: {} }]), 'messages[0].content[0]'],
    ['messages', saying([{ type: 'web_search_tool_result', content: {} }]), 'messages[0].content[0]'],
    ['messages', { ...HI, tools: [{ type: 'bash_20250124', name: 'bash' }] }, 'tools[0]'],
    ['responses', { previous_response_id: 'r' }, 'previous_response_id'],
    ['responses', { input: 'a', tools: [{ type: 'unheard_of' }] }, 'tools[0]'],
    ['responses', { input: [{ id: 'm' }] }, 'input[0]'],
    ['responses', { input: [{ role: 'user', content: [{ type: 'input_file' }] }] }, 'input[0].content[0]'],
    [
      'responses',
      { input: [{ type: 'function_call_output', output: [{ type: 'input_image' }] }] },
      'input[0].output[0]',
    ],
  ])('on %s is refused in %j', (api, body, param) => {
    expect(thrownBy(() => read(api, body))).toMatchObject({ code: 'unsupported_content', param });
  });

  it('is left out, and the rest is read', () => {
    const body = bodyOf(saying(['a', { type: 'input_audio' }, 'b\ud83e']));
    const { prompts, gaps } = readRequest('tokenize', body, { limits: BUDGET.limits }, BUDGET);
    expect(prompts).toMatchObject([saying([{ text: 'a' }, { text: 'b\ufffd' }])]);
    expect(gaps).toMatchObject({ first: { param: 'messages[0].content[1]' }, count: 2, restIsLowerBound: true });
  });

  it('is quoted only in part', () => {
    const { message } = thrownBy(() => read('messages', saying([{ type: 'x'.repeat(5000) }])));
    expect(message.match(/x{2,}/)[0].length).toBeLessThan(50);
  });
});

describe('a picture', () => {
  const picture = (source, form) => ({ type: 'picture', source, form });
  const screenshot = { type: 'image', source: { type: 'base64', data: 'AAAA' } };

  it.each([
    ['tokenize', saying([{ type: 'image_url', image_url: { url: 'u' } }]), [{ content: [picture('u', 'url')] }]],
    ['tokenize', saying([{ image_url: 'u' }]), [{ content: [picture('u', 'url')] }]],
    [
      'responses',
      { input: [{ type: 'function_call_output', output: [{ type: 'input_image', image_url: 'u' }] }] },
      [{ role: 'tool', content: [picture('u', 'url')] }],
    ],
    [
      'messages',
      saying([{ type: 'tool_result', content: [screenshot, { type: 'text', text: 'a' }] }]),
      [
        { role: 'tool', content: 'a' },
        { role: 'user', content: [picture('AAAA', 'base64')] },
      ],
    ],
  ])('on %s keeps its place in %j', (api, body, messages) => {
    expect(read(api, body).prompts).toMatchObject([{ messages }]);
  });
});
