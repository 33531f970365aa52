import { deserialize, serialize } from 'node:v8';
import { describeModel } from '../../lib/models/describe';
import { modelFiles, read, rendererOf, thrownBy } from '../chat/helpers';

const describeFiles = (files, settings = {}, names = []) => describeModel(modelFiles(files, names), settings);
const prompt = (chat, fields = {}) =>
  rendererOf(chat)(read('tokenize', { messages: [{ role: 'user' }], ...fields }).prompts[0]);
const TEMPLATE = { 'tokenizer_config.json': { chat_template: 'tokenizer' } };

describe('describeModel', () => {
  it('needs no file, and does not trust the length in tokenizer_config.json', () => {
    expect(describeFiles({})).toMatchObject({ maxModelLen: null, vocabSize: null });
    expect(describeFiles({ 'tokenizer_config.json': { model_max_length: 512 } }).maxModelLen).toBeNull();
  });

  it("reads sizes from the text config, and prefers the option's length", () => {
    const files = { 'config.json': { vocab_size: 1, text_config: { vocab_size: 300, max_position_embeddings: 64 } } };
    expect(describeFiles(files)).toMatchObject({ maxModelLen: 64, vocabSize: 300 });
    expect(describeFiles(files, { maxModelLen: 99 }).maxModelLen).toBe(99);
  });

  it("accepts byte-order marks and Python's NaN and Infinity", () => {
    const { maxModelLen, tokenizerInfo } = describeFiles({
      'config.json': '\ufeff{"limit":[0.0,Infinity,-Infinity,NaN],"n_positions":8,"seq_len":Infinity}',
      'tokenizer_config.json': '{"eos_token":"\\"NaN","x":NaN}',
      'chat_template.jinja': '\ufeffa\r\nb',
    });
    expect(maxModelLen).toBe(8);
    expect(tokenizerInfo).toMatchObject({ eos_token: '"NaN', chat_template: 'a\nb' });
  });

  it('prefers chat_template.json to the tokenizer config, except with tools, and a .jinja file to both', () => {
    const processor = { 'chat_template.json': { chat_template: 'processor' } };
    const templates = (files) => describeFiles(files).chat.templates;
    expect(templates(processor)).toEqual({ plain: 'processor', withTools: 'processor' });
    expect(templates({ ...TEMPLATE, ...processor })).toEqual({ plain: 'processor', withTools: 'tokenizer' });
    expect(templates({ ...TEMPLATE, ...processor, 'chat_template.jinja': 'file' })).toEqual({
      plain: 'file',
      withTools: 'file',
    });
  });

  it('gives a result that works in another thread', () => {
    const { chat } = describeFiles(
      { 'additional_chat_templates/rag.jinja': '{{ x }}' },
      { chatTemplateKwargs: { x: [1], y: () => 0 } },
    );
    expect(prompt(deserialize(serialize(chat)), { chat_template: 'rag' })).toBe('[1]');
  });

  it('shows the tokenizer config with plain tokens and without paths', () => {
    const token = (content) => ({ __type: 'AddedToken', content, lstrip: false });
    const config = {
      tokenizer_class: 'GPT2Tokenizer',
      name_or_path: '/home/someone/model',
      vocab_file: '/home/someone/vocab.json',
      bos_token: null,
      eos_token: token('</s>'),
      additional_special_tokens: [token('<a>'), '<b>'],
      added_tokens_decoder: { 2: token('</s>') },
      chat_template: [{ name: 'default', template: 'D' }],
    };
    expect(describeFiles({ 'tokenizer_config.json': config }).tokenizerInfo).toEqual({
      tokenizer_class: 'GPT2Tokenizer',
      bos_token: null,
      eos_token: '</s>',
      unk_token: '<|endoftext|>',
      additional_special_tokens: ['<a>', '<b>'],
      added_tokens_decoder: { 2: '</s>' },
      chat_template: 'D',
    });
  });

  it.each([
    ['config.json', '{"a":', 'not valid JSON'],
    ['tokenizer_config.json', '[]', 'not a JSON object'],
    ['tokenizer_config.json', { chat_template: [5] }, 'chat_template'],
    ['special_tokens_map.json', '', 'not valid JSON'],
    ['chat_template.jinja', Buffer.from([0xff]), 'UTF-8'],
  ])('names a broken %s', (name, content, fault) => {
    const error = thrownBy(() => describeFiles({ [name]: content }));
    expect(error.code).toBe('model_unavailable');
    expect(error.message).toMatch(new RegExp(`${name}.*${fault}`));
  });

  it.each(['./chat.jinja', 'chat.jinja', 'C:\\templates\\chat'])(
    'refuses the path %s as a template',
    (chatTemplate) => {
      expect(() => describeFiles({}, { chatTemplate })).toThrow(/readFileSync/);
    },
  );
});

describe('a model that vLLM renders without Jinja', () => {
  it.each([
    [{ architectures: ['KimiK3ForConditionalGeneration'] }, [], 'Kimi K3'],
    [{ architectures: ['ErgoForCausalLM'] }, [], 'Ergo'],
  ])('is known by %j %j, and needs the chatTemplate option', (config, names, family) => {
    const chat = (settings) => describeFiles({ ...TEMPLATE, 'config.json': config }, settings, names).chat;
    expect(() => prompt(chat({}))).toThrow(new RegExp(`${family}.*chatTemplate`));
    expect(prompt(chat({ chatTemplate: '{{ "mine" }}' }))).toBe('mine');
  });

  it.each([
    [{ architectures: ['DeepseekV3ForCausalLM'] }, []],
    [{ architectures: ['MistralForCausalLM'] }, ['model.safetensors', 'tekken.json']],
  ])('is not seen in %j %j', (config, names) => {
    expect(prompt(describeFiles({ ...TEMPLATE, 'config.json': config }, {}, names).chat)).toBe('tokenizer');
  });
});
