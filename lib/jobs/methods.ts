// The jobs behind a model's own methods.
import { refuseAnthropicBody } from '../api/method-body';
import { Ruler } from '../text/ruler';
import { splitText } from '../text/split';
import { truncatedLength } from '../text/truncate';
import { textOf } from '../tokenizer';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';

export { fit } from './fit';

export async function chat(input: BodyInput, context: ModelContext) {
  refuseAnthropicBody(input, context.budget);
  const [{ segments, ids }] = (await encodeBody(input, context)).encoded;
  return { prompt: textOf(segments, context.engine.tokenizer), bulk: ids.toArray() };
}

export async function encode(
  input: { text: string; addSpecialTokens: boolean; pair?: string },
  { engine, budget }: ModelContext,
) {
  return { bulk: (await engine.encode(input.text, input, budget)).ids.toArray() };
}

export async function decode(
  input: { ids: ArrayLike<number>; skipSpecialTokens: boolean },
  { engine, budget }: ModelContext,
) {
  return (await engine.decode(input.ids, input.skipSpecialTokens, budget)).toString();
}

/** The start and the end of each chunk in turn. */
export async function split(
  { text, maxTokens, overlap }: { text: string; maxTokens: number; overlap: number },
  { engine, budget }: ModelContext,
) {
  return { bulk: Uint32Array.from(await splitText(text, overlap, await Ruler.of(maxTokens, engine, budget))) };
}

/** The length of the text that is kept. */
export async function truncate(
  { text, maxTokens }: { text: string; maxTokens: number },
  { engine, budget }: ModelContext,
) {
  return truncatedLength(text, await Ruler.of(maxTokens, engine, budget));
}
