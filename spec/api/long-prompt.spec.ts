import express from 'express';
import * as fc from 'fast-check';
import { createModel, loadModel, tokenizeRouter } from '../../lib';
import { readString } from '../../lib/api/body/strings';
import { hardText, seeded } from '../support/hard-text';
import { DEMO, definitionIn, oracle, quietLogger, realFolder } from '../support/models';
import { post, postBytes, useServers } from '../support/servers';
import { filesOf } from '../tokenizer/files/support';

const listen = useServers();
const serve = async (model) =>
  `${await listen(express().use(tokenizeRouter({ resolver: () => model, logger: quietLogger() })))}/tokenize`;
const FILLER = 'Words enough to make it long. '.repeat(150);

it('reads a string as JSON.parse does, or not at all', async () => {
  const unit = fc.constantFrom(...'\\\\""/bfnrtu0 !#\n\0\x1f\x7f[]é中😀', 'plain text', '\\n', '\\"');
  let read = 0;
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 8 }), (source) => {
      const text = readString(Buffer.from(`"${source}"`));
      let expected;
      try {
        expected = source.includes('\\u') && !text ? undefined : JSON.parse(`"${source}"`);
      } catch {}
      expect(text?.text).toBe(expected);
      if (text) read++;
    }),
    seeded(5000),
  );
  expect(read).toBeGreaterThan(1000);
});

it('keeps a text that was read before another', () => {
  const texts = ['one\n', 'and "another"'];
  expect(texts.map((text) => readString(Buffer.from(JSON.stringify(text)))).map(({ text }) => text)).toEqual(texts);
});

it.each(['qwen3', 'gemma3'])(
  'gives the ids of the Rust library to prompts that come at once, with %s',
  async (name) => {
    const url = await serve(await loadModel(realFolder(name), { rebuildTokenizer: false }));
    const { encode } = oracle(definitionIn(realFolder(name)));
    // Without control characters, which JSON writes with \u.
    const prompts = (await fc.sample(hardText(), seeded(40))).map((text) =>
      (text + FILLER + text).toWellFormed().replace(/[^\n\t\P{Cc}]/gu, ''),
    );
    const replies = await Promise.all(prompts.map((prompt) => post(url, { prompt, return_prompt: true })));
    for (const [at, { body }] of replies.entries())
      expect([body.prompt, body.tokens.join()]).toEqual([prompts[at], (await encode(prompts[at])).join()]);
  },
);

it.each([
  ['the demo', () => loadModel(DEMO)],
  ["Mistral's tokenizer", () => createModel(filesOf('tekken v13'), { maxModelLen: 1e6 })],
])('answers as it does a prompt that it has to parse, with %s', async (_, load) => {
  const url = await serve(await load());
  const shapes = [
    '{"prompt": "@é\\n<s>[INST]"}',
    '\ufeff{"prompt":"@" , "add_special_tokens": false}',
    '{"prompt":"@","return_token_strs":true,"return_offsets":true}',
    '{"prompt":"first","prompt":"@"}',
    '{"prompt":"@","prompt":"last"}',
    '{"prompt":"@","messages":[{"role":"user","content":"hi"}]}',
    '{"prompt":"@","add_special_tokens":[]}',
    '{"prompt":"@",}',
    '{"prompt":"@" "more"}',
    '{"prompt":"@\n"}',
  ];
  for (const shape of shapes) {
    const spellings = [`A${FILLER}`, `\\u0041${FILLER}`];
    const [direct, parsed] = await Promise.all(spellings.map((text) => postBytes(url, shape.replace('@', text))));
    const withoutPosition = ({ bytes }) => bytes.toString().replace(/position \d+/, (it) => `${it.length}`);
    expect(withoutPosition(direct)).toBe(withoutPosition(parsed));
  }
});

it('refuses a long prompt that is not UTF-8', async () => {
  const sent = Buffer.from(`{"prompt":"${FILLER}é"}`, 'latin1');
  const { status, body } = await postBytes(await serve(await loadModel(DEMO)), sent);
  expect([status, body.error.message]).toEqual([400, expect.stringContaining('UTF-8')]);
});
