import { deriveMaxModelLen } from '../../lib/models/max-model-len';
import fixture from './fixtures/vllm-lengths.json';

describe('deriveMaxModelLen', () => {
  it.each(fixture.cases)(`agrees with vLLM ${fixture.vllm} on $name`, ({ config, length }) => {
    expect(deriveMaxModelLen(config)).toBe(length);
  });

  it.each([{}, { max_position_embeddings: null }, { max_position_embeddings: '4096' }, { model_max_length: 1e30 }])(
    'does not guess for %j',
    (config) => {
      expect(deriveMaxModelLen(config)).toBeNull();
    },
  );
});
