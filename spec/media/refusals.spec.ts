import { useServers } from '../support/servers';
import { fileNamed, openModel } from './support';

const serve = useServers();
const PNG = fileNamed('PNG 4');

function chatWith(urls, more = {}, text = 'What is this?') {
  const pictures = urls.map((url) => ({ type: 'image_url', image_url: { url } }));
  return { messages: [{ role: 'user', content: [...pictures, { type: 'text', text }] }], ...more };
}

const refusal = (model, body) =>
  model.count(body).then(
    (count) => ({ count }),
    ({ code, message, param, uncountable }) => ({ code, message, param, uncountable }),
  );

it('neither fetches nor opens a picture that a request names', async () => {
  const asked = jest.fn((_, res) => res.end());
  const model = await openModel('qwen2.5-vl');
  for (const url of [`${await serve(asked)}/a.png`, `file://${__filename}`, __filename]) {
    const expected = { code: 'unsupported_content', param: 'messages[0].content[1]' };
    expect(await refusal(model, chatWith([PNG, url]))).toMatchObject(expected);
  }
  expect(asked).not.toHaveBeenCalled();
});

it('blames a damaged picture on the request', async () => {
  expect(await refusal(await openModel('gemma3'), chatWith([fileNamed('PNG cut short')]))).toEqual({
    code: 'invalid_request_error',
    message: 'messages[0].content[0] holds a picture that is cut short.',
    param: 'messages[0].content[0]',
    uncountable: false,
  });
});

it.each([
  ['an unknown family', { 'config.json': { architectures: ['LlavaForConditionalGeneration'] } }, /no known family/],
  ['no processor settings', { 'preprocessor_config.json': null }, /no preprocessor_config\.json/],
  ['broken settings', { 'preprocessor_config.json': '{' }, /preprocessor_config\.json is not valid JSON/],
  ['a wrong setting', { 'preprocessor_config.json': { patch_size: 'big' } }, /patch_size must be/],
])('counts only the text of a model with %s', async (_, files, cause) => {
  const model = await openModel('qwen2.5-vl', files);
  expect(await model.count(chatWith([], {}, 'Hi'))).toBe('user:\nHi;'.length);
  expect(await refusal(model, chatWith([PNG]))).toMatchObject({
    uncountable: true,
    message: expect.stringMatching(cause),
  });
});

it.each([
  ['qwen2.5-vl', { min_pixels: 1e15 }, 'request_too_large'],
  ['qwen2.5-vl', { max_pixels: 'many' }, 'invalid_request_error'],
  ['qwen2.5-vl', { merge_size: 1 }, 'unsupported_content'],
  ['llama4', { max_patches: 1e9 }, 'invalid_request_error'],
  ['idefics3', { max_image_size: { longest_edge: 1 } }, 'invalid_request_error'],
  ['idefics3', { image_seq_len: 1e12 }, 'request_too_large'],
  ['mistral3', { image_break_token: '[IMG]' }, 'unsupported_content'],
])('refuses for %s the kwargs %j', async (name, kwargs, code) => {
  expect(await refusal(await openModel(name), chatWith([PNG], { mm_processor_kwargs: kwargs }))).toMatchObject({
    code,
  });
});

it('bounds the tokens of all the pictures together', async () => {
  const model = await openModel('gemma3', {}, { limits: { pictureTokens: 600 } });
  expect(await model.count(chatWith([PNG, PNG]))).toBeGreaterThan(2 * 256);
  const expected = { code: 'request_too_large', message: expect.stringContaining('limits.pictureTokens') };
  expect(await refusal(model, chatWith([PNG, PNG, PNG]))).toMatchObject(expected);
});

it('refuses a chat whose template drops a picture', async () => {
  const model = await openModel(
    'gemma4',
    {},
    { chatTemplate: '{% for m in messages %}{% for p in m.content %}{% endfor %}{% endfor %}Hi' },
  );
  expect((await refusal(model, chatWith([PNG]))).message).toMatch(/makes room for 0/);
});

it('adds no placeholder that a text for a string template holds, and refuses one too many', async () => {
  const model = await openModel('gemma4-strings');
  const plain = await model.count(chatWith([PNG], {}, 'a'));
  expect(await model.count(chatWith([PNG], {}, 'a\n<|image|>'))).toBe(plain);
  expect(await refusal(model, chatWith([PNG], {}, '<|image|><|image|>'))).toMatchObject({
    code: 'invalid_request_error',
  });
});
