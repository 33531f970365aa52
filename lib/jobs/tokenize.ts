import { type DecodeRequest, readRequest } from '../api';
import { stepsToWrite, writeDetokenizeReply, writeTokenizeReply } from '../api/replies';
import { totalTokens } from '../engine';
import type { BodyInput, ModelContext } from './context';
import { encodeBody } from './encode-body';
import { leavesToolsOut } from './measure';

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

export async function detokenize({ api, body }: BodyInput, { engine, policy, budget }: ModelContext) {
  const { tokens, skipSpecialTokens } = readRequest(api, body, policy, budget) as DecodeRequest;
  return { tokens: tokens.length, bulk: writeDetokenizeReply(await engine.decode(tokens, skipSpecialTokens, budget)) };
}
