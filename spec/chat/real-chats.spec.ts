import { loadModel } from '../../lib';
import { realFolder } from '../support/models';
import recorded from './fixtures/vllm-real-chats.json';

it.each([...new Set(recorded.map(({ model }) => model))])("gives vLLM's ids for chats with %s", async (name) => {
  const model = await loadModel(realFolder(name));
  for (const { body, ids } of recorded.filter((chat) => chat.model === name))
    expect((await model.tokenizeChat(body)).tokens.join(' ')).toBe(ids);
});
