import fixture from './fixtures/vllm-prompts.json';
import { read, rendererFor, thrownBy } from './helpers';

function prompt({ api, model, body }) {
  const { files, settings } = fixture.models[model];
  const { prompts, addSpecialTokens } = read(api, body);
  return (addSpecialTokens ? fixture.bos : '') + rendererFor(files, settings)(prompts[0]);
}

describe(`beside vLLM ${fixture.vllm}`, () => {
  it.each(fixture.cases.filter((it) => it.prompt !== null))('$api on $model renders $name', (recorded) => {
    expect(prompt(recorded)).toBe(recorded.prompt);
  });

  it.each(fixture.cases.filter((it) => it.prompt === null))('$api on $model refuses $name', (recorded) => {
    expect(thrownBy(() => prompt(recorded))).toMatchObject({ code: 'invalid_request_error' });
  });
});
