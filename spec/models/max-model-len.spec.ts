import { describeModel } from '../../lib/models/describe';
import { modelFiles } from '../chat/helpers';
import fixture from './fixtures/vllm-lengths.json';

const lengthOf = (config, rest = {}) =>
  describeModel({ ...modelFiles({ 'config.json': config }), ...rest }, {}).maxModelLen;

describe('the context length', () => {
  it.each(fixture.cases)(`agrees with vLLM ${fixture.vllm} on $name`, ({ config, length }) => {
    expect(lengthOf(config)).toBe(length);
  });

  it.each([{}, { max_position_embeddings: null }, { max_position_embeddings: '4096' }, { model_max_length: 1e30 }])(
    'is not guessed for %j',
    (config) => {
      expect(lengthOf(config)).toBeNull();
    },
  );

  it("comes from params.json in a copy of a Mistral model's small files", () => {
    const files = modelFiles({ 'params.json': { max_position_embeddings: 9000 } }, ['tekken.json']);
    expect(describeModel(files, {}).maxModelLen).toBe(9000);
  });

  it('is unknown only if a file that decides it is missing from the cache', () => {
    const lacking = (name, ...others) =>
      lengthOf({ max_position_embeddings: 512 }, { names: [name, ...others], missing: [name] });
    expect(lacking('sentence_bert_config.json')).toBeNull();
    expect(lacking('params.json', 'consolidated.safetensors')).toBeNull();
    expect(lacking('params.json')).toBe(512);
    expect(lacking('modules.json')).toBe(512);
  });
});
