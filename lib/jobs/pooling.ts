import type { EncodeRequest } from '../api';
import { type Count, countOfLengths, withGap } from '../api/count';
import { truncationLimit } from '../engine/truncate';
import { uncountable } from '../refusals';
import type { ModelContext } from './context';
import { encodePrompts } from './encode-body';

/** The request with its texts as the model's server encodes them, if it takes each by itself. */
export function withPoolingCase(request: EncodeRequest, { engine, budget }: ModelContext): EncodeRequest {
  if (!request.pooling || !engine.model.pooling?.lowerCase) return request;
  const prompts = request.prompts.map((prompt) => {
    if (typeof prompt !== 'string') return prompt;
    budget.spend(prompt.length >> 1);
    return prompt.toLowerCase();
  });
  return { ...request, prompts };
}

/** Undefined unless the request asks for scores, and the model takes a query and a document together. */
export async function countPairs(request: EncodeRequest, context: ModelContext): Promise<Count | undefined> {
  const { scoring = 'pair' } = context.engine.model.pooling ?? {};
  if (!request.pooling?.queries || scoring === 'apart') return undefined;
  const isPlain = scoring === 'pair';
  const counted = { ...request, addSpecialTokens: isPlain && request.addSpecialTokens };
  const count = countOfLengths(request, await pairLengths(counted, request.pooling.queries, context));
  return withGap(
    count,
    request.gaps?.first ?? (isPlain ? undefined : uncountable(['model'], 'writes its own prompt for scores')),
  );
}

/**
 * The length of each query and document as a cross-encoder takes them. The texts of a pair are encoded apart, so each is
 * encoded only once here, though one long query may go with thousands of documents.
 */
async function pairLengths(request: EncodeRequest, queries: number, context: ModelContext) {
  const { engine, budget } = context;
  const { addSpecialTokens, truncation } = request;
  const lengths = (await encodePrompts({ ...request, addSpecialTokens: false }, context)).map(({ ids }) => ids.length);
  const added = async (pair?: string) => (await engine.encode('', { addSpecialTokens, pair }, budget)).ids.length;
  // Transformers takes an empty document for none.
  const [toText, toPair] = [await added(), await added('')];
  const most = truncation ? truncationLimit(truncation, engine.model.maxModelLen) : Infinity;
  return lengths.slice(queries).map((document, index) => {
    const special = request.prompts[queries + index] === '' ? toText : toPair;
    return Math.min(most, lengths[queries === 1 ? 0 : index] + document + special);
  });
}
