// The jobs behind a model's own methods.
import { textOf } from '../tokenizer';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';

export async function chat(input: BodyInput, context: ModelContext) {
  const [{ segments, ids }] = (await encodeBody(input, context)).encoded;
  return { prompt: textOf(segments, context.engine.tokenizer), bulk: ids };
}

export async function encode(input: { text: string; addSpecialTokens: boolean }, { engine, budget }: ModelContext) {
  return { bulk: (await engine.encode(input.text, input, budget)).ids };
}

export async function decode(
  input: { ids: ArrayLike<number>; skipSpecialTokens: boolean },
  { engine, budget }: ModelContext,
) {
  return (await engine.decode(input.ids, input.skipSpecialTokens, budget)).toString();
}
