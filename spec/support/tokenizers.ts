import { patientBudget } from '../../lib/budget';
import { DEFAULT_LIMITS } from '../../lib/limits';
import { BACKEND } from '../../lib/models/model';
import { openTokenizer } from '../../lib/tokenizer';
import { prepareTokenizer } from '../../lib/tokenizer/prepare';

export const dataOf = (model) => model[BACKEND].data;

export const prepare = (definition) =>
  prepareTokenizer({
    contents: { 'tokenizer.json': Buffer.from(JSON.stringify(definition)) },
    names: ['tokenizer.json'],
  });

/** A function from a text, or from segments, to the encoding by a prepared tokenizer. */
export function encoderOf(data) {
  const tokenizer = openTokenizer(data);
  return async (text, options = {}) => {
    const segments = typeof text === 'string' ? [{ text, parsesSpecial: true }] : text;
    return tokenizer.encode(segments, { addSpecialTokens: false, ...options }, patientBudget(DEFAULT_LIMITS));
  };
}
