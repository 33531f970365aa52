import { createModel, fromTransformers, loadModel } from '../../lib';
import { DEMO, definitionIn, demoOracle, oracle, PLAIN_TEMPLATE, realFolder } from '../support/models';
import { runScript } from '../support/scripts';

const definition = definitionIn(DEMO);
const messages = [{ role: 'user', content: 'Hi' }];
const cycle = { self: {} };
cycle.self = cycle;

describe('createModel', () => {
  it.each([
    ['text', definition],
    ['bytes', Buffer.from(definition)],
    ['an ArrayBuffer', new TextEncoder().encode(definition).buffer],
    ['a parsed value', JSON.parse(definition)],
    ['a byte-order mark and CRLF', `\ufeff${JSON.stringify(JSON.parse(definition), null, 1).replaceAll('\n', '\r\n')}`],
  ])('takes %s', async (_, content) => {
    const model = await createModel({ 'tokenizer.json': content, 'config.json': undefined });
    expect([...(await model.encode('Hello, é'))]).toEqual(await demoOracle.encode('Hello, é'));
  });

  it.each([
    [{}, {}, /tokenizer\.json/],
    [{ 'tokenizer.json': 'version https://git-lfs.github.com/spec/v1\noid sha256:0' }, {}, /Git LFS pointer/],
    [{ 'tokenizer.json': definition, chatTemplate: 'x' }, {}, /chat_template\.jinja/],
    [{ 'tokenizer.json': definition }, { revision: 'main' }, /unknown option "revision"/],
  ])('says what is wrong (%#)', (files, settings, message) =>
    expect(createModel(files, settings)).rejects.toThrow(message),
  );
});

describe('a model', () => {
  let model;
  beforeAll(async () => {
    model = await loadModel(DEMO, { chatTemplate: `${PLAIN_TEMPLATE}{{ x }}` });
  });

  it('tokenizes a chat given as a value', async () => {
    const { tokens, prompt } = await model.tokenizeChat({ messages, chat_template_kwargs: { x: 1 } });
    expect([[...tokens], prompt]).toEqual([await demoOracle.encode('user: Hi\n1'), 'user: Hi\n1']);
  });

  it('takes a value as it would be sent', async () => {
    const x = { a: undefined, b: new Date(0) };
    const { prompt } = await model.tokenizeChat({ messages, chat_template_kwargs: { x } });
    expect(prompt).toBe("user: Hi\n{'b': '1970-01-01T00:00:00.000Z'}");
  });

  it('keeps the spelling of a chat given as JSON', async () => {
    const json = `{"messages":${JSON.stringify(messages)},"chat_template_kwargs":{"x":1.0}}`;
    expect((await model.tokenizeChat(json)).prompt).toBe('user: Hi\n1.0');
  });

  it.each([
    ['a lone surrogate', () => model.encode('\ud800')],
    ['no string', () => model.encode(5)],
    ['no array', () => model.decode('1')],
    ['a negative id', () => model.decode([-1])],
    ['a fraction', () => model.decode([1.5])],
    ['an unknown id', () => model.decode(Uint32Array.of(1000))],
    ['a chat without messages', () => model.tokenizeChat({ prompt: 'a' })],
    ['a chat that JSON cannot hold', () => model.tokenizeChat({ messages, chat_template_kwargs: { x: 1n } })],
    ['a circular chat', () => model.tokenizeChat({ messages, chat_template_kwargs: cycle })],
    ['an untrusted template', () => model.tokenizeChat({ messages, chat_template: 'x' })],
  ])('refuses %s', (_, call) => expect(call()).rejects.toMatchObject({ code: 'invalid_request_error' }));
});

describe('fromTransformers', () => {
  it('takes what the real package has loaded, and a template assigned to it', async () => {
    const folder = realFolder('llama2');
    const output = await runScript(`
      const { AutoTokenizer, PretrainedConfig } = await import('@huggingface/transformers');
      const tokenizer = await AutoTokenizer.from_pretrained(${JSON.stringify(folder)}, { local_files_only: true });
      tokenizer.chat_template = '{{ bos_token }}{{ messages[0].content }}';
      // This type keeps the file's stages.
      const config = new PretrainedConfig({ model_type: 'mistral', max_position_embeddings: 9 });
      const model = await fromTransformers(tokenizer, { config });
      const { tokens } = await model.tokenizeChat({ messages: [{ role: 'user', content: ' é🙂 ' }] });
      console.log(JSON.stringify([model.engine, model.maxModelLen, [...tokens]]));
    `);
    expect(JSON.parse(output)).toEqual(['bpe', 9, await oracle(definitionIn(folder)).encode('<s> é🙂 ', false)]);
  });

  it('refuses anything else', () => expect(fromTransformers(Promise.resolve())).rejects.toThrow(/await AutoTokenizer/));
});
