// Only a thread's first large model is warmed up, so this has a file to itself.
import { loadModel } from '../../lib';
import { definitionIn, oracle, realFolder } from '../support/models';

it('loads a model whose template refuses the chats of the warm-up', async () => {
  const folder = realFolder('qwen3');
  const model = await loadModel(folder, { chatTemplate: '{{ raise_exception("No chats here.") }}' });
  const text = 'A short text, and 一段短文。';
  expect([...(await model.encode(text))]).toEqual(await oracle(definitionIn(folder)).encode(text));
  await expect(model.tokenizeChat({ messages: [{ role: 'user', content: text }] })).rejects.toThrow('No chats here.');
});
