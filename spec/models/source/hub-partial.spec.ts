import express from 'express';
import { contextGuard, loadModel } from '../../../lib';
import { DEMO, definitionIn, demoOracle, quietLogger } from '../../support/models';
import { post, useServers } from '../../support/servers';
import { useStandInHub } from '../../support/stand-in-hub';
import { cachePath, expectUnavailable, fillAsPython, ID, writeFiles } from './support';

const hub = useStandInHub();
const listen = useServers();
const CACHED = { 'tokenizer.json': definitionIn(DEMO), 'config.json': '{"max_position_embeddings": 512}' };

/** Loads offline, from a cache that lists `lacking` and does not hold it. */
async function loadWithout(lacking, settings = {}, more = {}) {
  const cached = { ...CACHED, ...more };
  const commit = 'a'.repeat(40);
  await fillAsPython(hub, commit, cached);
  const files = { ...cached, [lacking]: {} };
  await writeFiles(cachePath(hub, '.tokenize-router'), { [`${commit}.json`]: JSON.stringify({ files }) });
  process.env.HF_HUB_OFFLINE = '1';
  return loadModel(ID, { workers: 0, ...settings });
}

const expectToEncode = async (model) => expect([...(await model.encode('Hi'))]).toEqual(await demoOracle.encode('Hi'));

describe('without the file that decides the length', () => {
  const NAMED = /sentence_bert_config\.json, which the cache lacks/;

  it('refuses only what needs the length', async () => {
    const model = await loadWithout('sentence_bert_config.json');
    await expectToEncode(model);
    expect(await model.truncate('Hi', { maxTokens: 9 })).toBe('Hi');
    await expectUnavailable(model.truncate('Hi'), NAMED);
  });

  it('has the guard name that file, unless it only counts or is given the length', async () => {
    const logger = quietLogger();
    const lacking = await loadWithout('sentence_bert_config.json');
    const send = async (options, model = lacking) => {
      const guard = contextGuard({ resolver: () => model, logger, ...options });
      const url = await listen(express().use(guard, (_, res) => res.json(res.locals.tokenCount)));
      return post(`${url}/v1/embeddings`, { input: 'Hi' });
    };
    expect((await send({})).body).toMatchObject({ counted: false, message: expect.stringMatching(NAMED) });
    expect(logger.warn.mock.calls[0][0]).toMatch(NAMED);
    expect((await send({ refuseUncountable: true })).status).toBe(503);
    expect((await send({ refuseTooLong: false })).body.counted).toBe(true);
    expect((await send({}, await loadModel(ID, { maxModelLen: 9, workers: 0 }))).body.counted).toBe(true);
  });
});

describe('without added_tokens.json', () => {
  it('refuses text, which may hold one of its tokens', async () => {
    const model = await loadWithout('added_tokens.json');
    await expectUnavailable(model.encode('Hi'), /added_tokens\.json, which the cache lacks/);
    await expectUnavailable(model.decode([70]), /added_tokens\.json, which the cache lacks/);
  });

  it.each([
    ['the config lists the tokens', {}, { 'tokenizer_config.json': '{"added_tokens_decoder": {}}' }],
    ['the file runs as written', { rebuildTokenizer: false }, {}],
  ])('encodes if %s', async (_, settings, more) =>
    expectToEncode(await loadWithout('added_tokens.json', settings, more)),
  );
});
