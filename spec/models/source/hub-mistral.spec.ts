import { loadModel } from '../../../lib';
import { tekken } from '../../../lib/tokenizer/files/tekken';
import { writeTokenizerJson } from '../../../lib/tokenizer/spec';
import { useStandInHub } from '../../support/stand-in-hub';
import { filesOf, models, prompts } from '../../tokenizer/files/support';
import { cachePath, expectUnavailable, fillAsPython, ID, writeFiles } from './support';

const hub = useStandInHub();
const CHAT = { messages: [{ role: 'user', content: 'Hi' }] };

test("a cache that lacks Mistral's own file serves prompts, and names that file for a chat", async () => {
  const own = filesOf('tekken v13');
  const converted = { 'tokenizer.json': writeTokenizerJson(await tekken.read({ contents: own, names: [] })) };
  const commit = hub.publish(ID, { ...own, ...converted });
  await fillAsPython(hub, commit, converted);
  await writeFiles(cachePath(hub, '.tokenize-router'), {
    [`${commit}.json`]: JSON.stringify({ files: { ...own, ...converted } }),
  });

  process.env.HF_HUB_OFFLINE = '1';
  const offline = await loadModel(ID, { workers: 0 });
  for (const [at, prompt] of prompts.entries())
    expect([...(await offline.encode(prompt))]).toEqual(models['tekken v13'].prompts[at].tokens);
  await expectUnavailable(offline.tokenizeChat(CHAT), /tekken\.json, which the cache lacks/);

  delete process.env.HF_HUB_OFFLINE;
  expect((await (await loadModel(ID, { workers: 0 })).tokenizeChat(CHAT)).prompt).toBe('<s>[INST]Hi[/INST]');
});

test("what Mistral's library leaves in a cache is enough offline", async () => {
  await fillAsPython(hub, 'a'.repeat(40), { 'tekken.json': filesOf('tekken v13')['tekken.json'] });
  process.env.HF_HUB_OFFLINE = '1';
  expect((await (await loadModel(ID, { workers: 0 })).tokenizeChat(CHAT)).prompt).toBe('<s>[INST]Hi[/INST]');
});
