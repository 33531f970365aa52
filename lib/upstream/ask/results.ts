// For each job that a server can stand in for, the way to that job's usual result.
import { readDetokenize, readRequest } from '../../api';
import { type Count, countOf, countOfLengths } from '../../api/count';
import { refuseAnthropicBody } from '../../api/method-body';
import { type RenderNames, writeRenderReply } from '../../api/render-reply';
import { stepsToWrite, writeDetokenizeReply, writeTokenizeReply } from '../../api/replies';
import { type Encoded, totalTokens } from '../../engine';
import { IdRuns } from '../../engine/runs';
import { invalidRequest, TokenizeError } from '../../errors';
import type { BodyInput } from '../../jobs/context';
import type { CountInput } from '../../jobs/count';
import { wellFormed } from '../../refusals';
import { type Answer, isId } from '../servers/server';
import { type Asking, askBody, askTexts, needsFiles } from './prompts';

/** vLLM does not tell a chat's text, so there it is the ids, decoded. */
const promptOf = ({ prompt, ids }: Answer, { kind, talk }: Asking) => prompt ?? kind.decode(talk, Array.from(ids));

function askText(ids: ArrayLike<number>, skipSpecialTokens: boolean, { kind, talk, budget }: Asking) {
  if (skipSpecialTokens) throw needsFiles('text without special tokens', 'skip_special_tokens');
  budget.spend(4 * ids.length);
  const list = Array.from(ids);
  const at = list.findIndex((id) => !isId(id));
  if (at >= 0) throw invalidRequest(`tokens[${at}] is not an id.`, `tokens[${at}]`);
  return kind.decode(talk, list);
}

function vocabularyOf(answers: Answer[]) {
  const byId = new Map<number, string>();
  for (const { ids, pieces = [] } of answers) for (const [at, piece] of pieces.entries()) byId.set(ids[at], piece);
  return { piece: (id: number) => byId.get(id) };
}

/** A render route does not count a prompt that is too long, but its refusal gives a lower bound. */
function boundOf(error: unknown, { api, body, partial }: CountInput, { policy, budget }: Asking): Count {
  if (!partial || !(error instanceof TokenizeError) || error.code !== 'context_length_exceeded') throw error;
  const least = /(\d+) input tokens/.exec(error.message)?.[1];
  if (!least) throw error;
  const request = readRequest(api, body, policy, budget);
  const gap = { code: 'unsupported_content', message: error.message, param: null } as const;
  return { ...countOfLengths(request, [Number(least)]), gap };
}

export const RESULTS = {
  tokenize(input: BodyInput, asking: Asking) {
    const { request, answers } = askBody(input, asking);
    const encoded: Encoded[] = answers.map((answer) => ({
      ids: IdRuns.of(answer.ids),
      segments: request.returnPrompt ? [{ text: promptOf(answer, asking), parsesSpecial: true }] : [],
    }));
    asking.budget.spend(stepsToWrite(request, encoded));
    const bulk = writeTokenizeReply(request, encoded, asking.maxModelLen, vocabularyOf(answers));
    return { tokens: totalTokens(encoded), bulk };
  },

  detokenize({ body }: Pick<BodyInput, 'body'>, asking: Asking) {
    const { tokens, skipSpecialTokens } = readDetokenize(body, asking.budget);
    const text = askText(tokens, skipSpecialTokens, asking);
    return { tokens: tokens.length, bulk: writeDetokenizeReply(Buffer.from(text)) };
  },

  count(input: CountInput, asking: Asking) {
    if (input.checkApi) refuseAnthropicBody(input, asking.budget);
    try {
      const { request, answers } = askBody(input, asking);
      const prompts = answers.map(({ ids }) => IdRuns.of(ids));
      return countOf(request, prompts, input.keepTokens && !answers[0]?.isOnlyCounted);
    } catch (error) {
      return boundOf(error, input, asking);
    }
  },

  render(input: BodyInput & RenderNames, asking: Asking) {
    const { request, question, answers } = askBody(input, asking);
    if (answers[0].isOnlyCounted) throw needsFiles('ids on this API without a render route');
    if (question.hasMedia && answers[0].placeholders === undefined)
      throw needsFiles('the places of media without a render route');
    const prompts = answers.map((answer) => ({ ...answer, ids: IdRuns.of(answer.ids) }));
    return { tokens: totalTokens(prompts), bulk: writeRenderReply(input.api, prompts, input, request.requestId) };
  },

  chat(input: BodyInput, asking: Asking) {
    refuseAnthropicBody(input, asking.budget);
    const [answer] = askBody(input, asking).answers;
    return { prompt: promptOf(answer, asking), bulk: answer.ids };
  },

  encode({ text, addSpecialTokens, pair }: { text: string; addSpecialTokens: boolean; pair?: string }, asking: Asking) {
    if (pair !== undefined) throw needsFiles('the ids of a pair', 'pair');
    return { bulk: askTexts([wellFormed(text, ['text'])], addSpecialTokens, asking)[0].ids };
  },

  decode: ({ ids, skipSpecialTokens }: { ids: ArrayLike<number>; skipSpecialTokens: boolean }, asking: Asking) =>
    askText(ids, skipSpecialTokens, asking),
};
