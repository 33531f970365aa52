import express from 'express';
import { createModel, loadModel, tokenizeRouter } from '../../lib';
import { WORD_PIECE } from '../support/definitions';
import { DEMO, definitionIn, demoOracle, oracle, PLAIN_TEMPLATE, quietLogger } from '../support/models';
import { post, postBytes, useServers } from '../support/servers';

const listen = useServers();
const TEXT = 'Say "é" 🙂\\ to me, to me';
let url;

beforeAll(async () => {
  const models = {
    demo: await loadModel(DEMO, { chatTemplate: PLAIN_TEMPLATE }),
    padded: await createModel({ 'tokenizer.json': definitionIn(DEMO), 'config.json': { vocab_size: 1024 } }),
    general: await createModel({ 'tokenizer.json': WORD_PIECE }),
  };
  const options = { models, defaultModel: 'demo', trustRequestChatTemplate: true, logger: quietLogger() };
  url = await listen(express().use(tokenizeRouter(options)));
});

const tokenize = async (body) => (await post(`${url}/tokenize`, body)).body;
const detokenize = async (body) => (await post(`${url}/detokenize`, body)).body;

describe('POST /tokenize', () => {
  it('gives pieces, the prompt and offsets on request', async () => {
    const prompt = `user: ${TEXT}\n`;
    const expected = await demoOracle.rust.encode(prompt);
    const flags = { return_token_strs: true, return_prompt: true, return_offsets: true };
    expect(await tokenize({ messages: [{ role: 'user', content: TEXT }], ...flags })).toEqual({
      count: expected.getLength(),
      max_model_len: 4096,
      tokens: expected.getIds(),
      token_strs: expected.getTokens(),
      prompt,
      offsets: expected.getOffsets(),
    });
  });

  it('gives the count alone', async () => {
    const { length: count } = await demoOracle.encode(TEXT);
    expect(await tokenize({ prompt: TEXT, return_tokens: false })).toEqual({
      count,
      max_model_len: 4096,
      tokens: null,
      token_strs: null,
    });
  });

  it.each([[[TEXT, '', 'a']], [['a']]])('nests the reply for the batch %j', async (prompt) => {
    const expected = await Promise.all(prompt.map((text) => demoOracle.rust.encode(text)));
    expect(await tokenize({ prompt, return_token_strs: true, return_prompt: true })).toEqual({
      count: expected.map((it) => it.getLength()),
      max_model_len: 4096,
      tokens: expected.map((it) => it.getIds()),
      token_strs: expected.map((it) => it.getTokens()),
      prompt,
    });
  });

  it('serves a model of the general engine', async () => {
    const expected = await oracle(WORD_PIECE).rust.encode('abb c');
    const reply = await tokenize({ model: 'general', prompt: 'abb c', return_token_strs: true, return_offsets: true });
    expect(reply).toMatchObject({
      tokens: expected.getIds(),
      token_strs: expected.getTokens(),
      offsets: expected.getOffsets(),
    });
    expect(await detokenize({ model: 'general', tokens: [1, 2] })).toEqual({
      prompt: await oracle(WORD_PIECE).decode([1, 2]),
    });
  });

  it.each([10, 300_000])('keeps number spelling and key order in a body of %d more bytes', async (padding) => {
    const body = `{"messages":[{"role":"user","content":"${' '.repeat(padding)}"}],"return_prompt":true,
      "chat_template":"{{ x|tojson }}","chat_template_kwargs":{"x":{"b":1.0,"2":12345678901234567890}}}`;
    expect((await postBytes(`${url}/tokenize`, body)).body.prompt).toBe('{"b": 1.0, "2": 12345678901234567890}');
  });
});

describe('POST /detokenize', () => {
  it('drops special tokens on request', async () => {
    const tokens = await demoOracle.encode('<|im_start|>é');
    expect(await detokenize({ tokens })).toEqual({ prompt: '<|im_start|>é' });
    expect(await detokenize({ tokens, skip_special_tokens: true })).toEqual({ prompt: 'é' });
  });

  it('decodes padding to nothing, and names the position of any other unknown id', async () => {
    expect(await detokenize({ model: 'padded', tokens: [1023, 1] })).toEqual({ prompt: await demoOracle.decode([1]) });
    expect((await detokenize({ model: 'padded', tokens: [1, 1024] })).error).toMatchObject({ param: 'tokens[1]' });
    expect((await detokenize({ model: 'general', tokens: [5] })).error).toMatchObject({ param: 'tokens[0]' });
  });
});

describe('GET /tokenizer_info', () => {
  it('describes the default model', async () => {
    const info = await (await fetch(`${url}/tokenizer_info`)).json();
    expect(info).toMatchObject({
      eos_token: '<|im_end|>',
      chat_template: PLAIN_TEMPLATE,
      tokenizer_class: expect.any(String),
    });
  });

  it('knows no other model', async () => expect((await fetch(`${url}/v1/tokenizer_info?model=x`)).status).toBe(404));
});
