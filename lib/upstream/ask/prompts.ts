import { type EncodeRequest, readRequest } from '../../api';
import { TokenizeError } from '../../errors';
import type { BodyInput, JobContext } from '../../jobs/context';
import { type Answer, type ServerKind, strangeReply, type Talk } from '../servers/server';
import { Question } from './question';

/** Each text of a batch takes a call of its own. */
const MOST_TEXTS = 1000;

export interface Asking extends JobContext {
  kind: ServerKind;
  talk: Talk;
  maxModelLen: number | null;
}

export const needsFiles = (what: string, param: string | null = null) =>
  new TokenizeError('unsupported_content', `This is asked of the model's server, which cannot give ${what}.`, param);

export function askTexts(texts: string[], addSpecialTokens: boolean, { kind, talk, budget }: Asking) {
  if (texts.length > MOST_TEXTS) {
    const message = `The model's server is asked for each prompt, so a request may hold ${MOST_TEXTS} at most. Split it.`;
    throw new TokenizeError('request_too_large', message);
  }
  budget.spend(texts.reduce((sum, text) => sum + (text.length >> 1), 0));
  return kind.encode(talk, texts, addSpecialTokens).map((answer, at) => ({ ...answer, prompt: texts[at] }));
}

function askAll(request: EncodeRequest, question: Question, asking: Asking): Answer[] {
  const { prompts, gaps, truncation, suffix, pooling, addSpecialTokens } = request;
  if (pooling) throw needsFiles('the tokens of an embedding or a score');
  const isPlain = !gaps && !truncation && suffix === undefined;
  if (isPlain && prompts.every(Array.isArray)) return prompts.map((ids) => ({ ids: Uint32Array.from(ids) }));
  if (isPlain && prompts.every((prompt) => typeof prompt === 'string'))
    return askTexts(prompts, addSpecialTokens, asking);
  const answers = asking.kind.render(asking.talk, question);
  if (answers.length === 0) throw strangeReply();
  return answers;
}

/** Reads a body as usual, so that our own limits and errors hold, and has the server encode its prompts. */
export function askBody({ api, body }: BodyInput, asking: Asking) {
  const { policy, budget } = asking;
  const request = readRequest(api, body, policy, budget);
  if (request.gaps && !request.gaps.first.uncountable) throw request.gaps.first;
  if (request.returnOffsets) throw needsFiles('offsets', 'return_offsets');
  const question = new Question(api, body, budget);
  const talk = { ...asking.talk, wantsPieces: request.returnTokenStrs };
  try {
    return { request, question, answers: askAll(request, question, { ...asking, talk }) };
  } catch (error) {
    if (!request.gaps || !(error instanceof TokenizeError)) throw error;
    // The route that generates may take what a route that counts does not, such as stored state.
    throw new TokenizeError(error.code, error.message, error.param, { uncountable: true });
  }
}
