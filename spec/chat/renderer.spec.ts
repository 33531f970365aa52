import fc from 'fast-check';
import { contains } from '../../lib/chat/contains';
import { BudgetError } from '../../lib/jinja';
import { read, rendererFor, TRUSTING, thrownBy } from './helpers';

const HI = { messages: [{ role: 'user', content: 'Hi' }] };
const UNTRUSTING = { ...TRUSTING, trustRequestChatTemplate: false };

const render = (chatTemplate, body = HI, options = TRUSTING, api = 'tokenize') =>
  rendererFor({}, { chatTemplate })(read(api, body).inputs[0], options);

describe('a renderer', () => {
  it.each([
    ['tokenize', { chat_template: 'X' }],
    ['tokenize', { chat_template: '' }],
    ['tokenize', { chat_template_kwargs: { chat_template: '' } }],
    ['chatCompletions', { chat_template: 'X' }],
    ['messages', { chat_template_kwargs: { chat_template: 'X' } }],
    ['responses', { input: 'Hi', chat_template_kwargs: { chat_template: 'X' } }],
  ])('refuses an untrusted template on %s: %j', (api, fields) => {
    expect(thrownBy(() => render('{{ 1 }}', { ...HI, ...fields }, UNTRUSTING, api))).toMatchObject({
      code: 'invalid_request_error',
      param: 'chat_template',
      message: expect.stringContaining('trustRequestChatTemplate'),
    });
  });

  it('takes a null template for none', () => {
    const body = { ...HI, chat_template: null, chat_template_kwargs: { chat_template: null } };
    expect(render('{{ 1 }}', body, UNTRUSTING)).toBe('1');
  });

  it.each([undefined, '', '\r\n'])("names the chatTemplate option when the model's template is %j", (template) => {
    expect(thrownBy(() => render(template))).toMatchObject({
      code: 'invalid_request_error',
      param: 'model',
      message: expect.stringContaining('chatTemplate'),
    });
  });

  it('refuses a chat when chat_template.jinja is an empty file', () => {
    const renderer = rendererFor({ 'chat_template.jinja': '' });
    expect(thrownBy(() => renderer(read('tokenize', HI).inputs[0], TRUSTING))).toMatchObject({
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
    const statusOfChat = () => thrownBy(() => renderer(read('tokenize', HI).inputs[0], TRUSTING)).status;
    expect([statusOfChat(), statusOfChat()]).toEqual([400, 400]);
  });

  it('refuses a lone surrogate that reaches the prompt', () => {
    const body = { ...HI, chat_template_kwargs: { x: '\ud83e' } };
    expect(thrownBy(() => render('{{ x }}', body))).toMatchObject({
      status: 400,
      message: expect.stringContaining('surrogate'),
    });
  });

  it('lets a spent budget through, and renders the same conversation with a larger one', () => {
    const renderer = rendererFor(
      {},
      { chatTemplate: '{% for i in range(1000) %}{% endfor %}{{ messages[0].content }}' },
    );
    const open = { messages: [{ role: 'assistant', content: ['A'] }], add_generation_prompt: false };
    const [conversation] = read('tokenize', { ...open, continue_final_message: true }).inputs;
    const tight = { ...TRUSTING, budget: { steps: 10, output: 1000 } };
    expect(() => renderer(conversation, tight)).toThrow(BudgetError);
    expect(renderer(conversation, TRUSTING)).toBe('A');
  });

  it("keeps one request's variables from the next", () => {
    const renderer = rendererFor({}, { chatTemplate: '{{ x }}' });
    const shown = (kwargs) =>
      renderer(read('tokenize', `{"messages":[{"role":"user"}],"chat_template_kwargs":${kwargs}}`).inputs[0], TRUSTING);
    expect(['{"x":"a"}', '{"__proto__":{"x":"b"}}', '{}'].map(shown)).toEqual(['a', '', '']);
  });
});

describe('contains', () => {
  it('agrees with includes', () => {
    const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b'), maxLength, size: 'max' });
    fc.assert(
      fc.property(text(40), text(7), (whole, part) => {
        expect(contains(whole, part)).toBe(whole.includes(part));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
