import * as fc from 'fast-check';
import { createModel } from '../../lib';
import { contains } from '../../lib/chat/formats/jinja/contains';
import { byteLevel } from '../support/definitions';
import { BUDGET, read, rendererFor, thrownBy } from './helpers';

const HI = { messages: [{ role: 'user', content: 'Hi' }] };
const render = (chatTemplate, body = HI) => rendererFor({}, { chatTemplate })(read('tokenize', body).prompts[0]);

describe('the Jinja format', () => {
  it.each([
    ['tokenize', { chat_template: 'X' }],
    ['tokenize', { chat_template: '' }],
    ['tokenize', { chat_template_kwargs: { chat_template: '' } }],
    ['chatCompletions', { chat_template: 'X' }],
    ['messages', { chat_template_kwargs: { chat_template: 'X' } }],
    ['responses', { input: 'Hi', chat_template_kwargs: { chat_template: 'X' } }],
  ])('refuses an untrusted template on %s: %j', (api, fields) => {
    expect(thrownBy(() => read(api, { ...HI, ...fields }, {}, false))).toMatchObject({
      code: 'invalid_request_error',
      param: 'chat_template',
      message: expect.stringContaining('trustRequestChatTemplate'),
    });
  });

  it('takes a null template for none', () => {
    const body = { ...HI, chat_template: null, chat_template_kwargs: { chat_template: null } };
    expect(() => read('tokenize', body, {}, false)).not.toThrow();
    expect(render('{{ 1 }}', body)).toBe('1');
  });

  it.each([undefined, '', '\r\n'])("names the chatTemplate option when the model's template is %j", (template) => {
    expect(thrownBy(() => render(template))).toMatchObject({
      code: 'invalid_request_error',
      param: 'model',
      uncountable: true,
      message: expect.stringContaining('chatTemplate'),
    });
  });

  it('refuses a chat when chat_template.jinja is an empty file', () => {
    const renderer = rendererFor({ 'chat_template.jinja': '' });
    expect(thrownBy(() => renderer(read('tokenize', HI).prompts[0]))).toMatchObject({
      status: 400,
      param: 'model',
    });
  });

  it("passes on the start of a template's own complaint", () => {
    const body = { messages: [{ role: 'user', content: 'x'.repeat(10_000) }] };
    const error = thrownBy(() => render("{{ raise_exception('Unwelcome: ' + messages[0].content) }}", body));
    expect(error).toMatchObject({ status: 400, message: expect.stringContaining('Unwelcome: x') });
    expect(error.message.length).toBeLessThan(300);
  });

  it('reports a broken template on every chat', () => {
    const renderer = rendererFor({}, { chatTemplate: '{% if %}' });
    const statusOfChat = () => thrownBy(() => renderer(read('tokenize', HI).prompts[0])).status;
    expect([statusOfChat(), statusOfChat()]).toEqual([400, 400]);
  });

  it('refuses a lone surrogate that reaches the prompt', async () => {
    const model = await createModel({ 'tokenizer.json': byteLevel() }, { chatTemplate: '{{ x }}', workers: 0 });
    await expect(model.tokenizeChat({ ...HI, chat_template_kwargs: { x: '\ud83e' } })).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining('surrogate'),
    });
  });

  it('lets its budget stop it, and renders the same conversation afterwards', () => {
    const renderer = rendererFor(
      {},
      { chatTemplate: '{% for i in range(1000) %}{% endfor %}{{ messages[0].content }}' },
    );
    const open = { messages: [{ role: 'assistant', content: ['A'] }], add_generation_prompt: false };
    const [conversation] = read('tokenize', { ...open, continue_final_message: true }).prompts;
    const stop = new Error('Enough.');
    const spend = () => {
      throw stop;
    };
    expect(thrownBy(() => renderer(conversation, { ...BUDGET, spend }))).toBe(stop);
    expect(renderer(conversation)).toBe('A');
  });

  it('holds arguments to the depth limit', () => {
    const tight = { ...BUDGET, limits: { ...BUDGET.limits, jsonDepth: 2 } };
    const calling = (args) => {
      const messages = [{ role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'f', arguments: args } }] }];
      return rendererFor({}, { chatTemplate: '{{ 1 }}' })(read('tokenize', { messages }).prompts[0], tight);
    };
    expect(calling('{"a":["[["]}')).toBe('1');
    expect(thrownBy(() => calling('{"a":[[]]}'))).toMatchObject({
      status: 400,
      param: 'messages[0].tool_calls[0].function.arguments',
    });
  });

  it("keeps one request's variables from the next", () => {
    const renderer = rendererFor({}, { chatTemplate: '{{ x }}' });
    const shown = (kwargs) =>
      renderer(read('tokenize', `{"messages":[{"role":"user"}],"chat_template_kwargs":${kwargs}}`).prompts[0]);
    expect(['{"x":"a"}', '{"__proto__":{"x":"b"}}', '{}'].map(shown)).toEqual(['a', '', '']);
  });
});

describe('contains', () => {
  it('agrees with includes', async () => {
    const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b'), maxLength, size: 'max' });
    await fc.assert(
      fc.property(text(40), text(7), (whole, part) => {
        expect(contains(whole, part)).toBe(whole.includes(part));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
