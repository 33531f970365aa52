import { readDetokenize } from '../api';
import { stepsToWrite, writeDetokenizeReply, writeTokenizeReply } from '../api/replies';
import { totalTokens } from '../engine';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';
import { leavesToolsOut } from './tools-left-out';

export async function tokenize(input: BodyInput, context: ModelContext) {
  const { request, encoded } = await encodeBody(input, context);
  const { model, tokenizer } = context.engine;
  context.budget.spend(stepsToWrite(request, encoded));
  const toolsLeftOut = input.checkTools ? leavesToolsOut(request.prompts, context) : undefined;
  return {
    tokens: totalTokens(encoded),
    toolsLeftOut,
    bulk: writeTokenizeReply(request, encoded, model.maxModelLen, tokenizer),
  };
}

export async function detokenize({ body }: Pick<BodyInput, 'body'>, { engine, budget }: ModelContext) {
  const { tokens, skipSpecialTokens } = readDetokenize(body, budget);
  return { tokens: tokens.length, bulk: writeDetokenizeReply(await engine.decode(tokens, skipSpecialTokens, budget)) };
}
