// vLLM's Python and Rust servers, which speak alike.
import type { Api } from '../../api';
import { isRecord } from '../../options';
import { type DataDict, toMap } from '../../python/data';
import { dumps } from '../../python/json-dumps';
import { loads } from '../../python/json-loads';
import { readingField } from '../../refusals';
import type { Question } from '../ask/question';
import { firstOf, MissingRoute } from '../ask/replay';
import { member } from '../reply';
import {
  type Answer,
  countMessages,
  idsOf,
  lengthOf,
  type ServerKind,
  strangeReply,
  type Talk,
  textIn,
} from './server';

const RENDER_PATHS: Partial<Record<Api, string>> = {
  chatCompletions: '/v1/chat/completions/render',
  completions: '/v1/completions/render',
  messages: '/v1/messages/render',
  responses: '/v1/responses/render',
};

const truncates = ({ fields }: Question) => fields.truncate_prompt_tokens != null || fields.truncation === 'auto';

const LEAST_THINKING = 1024;

/** A render route refuses a completion that is too long, but the prompt is to be counted all the same. */
function withLeastCompletion({ api, fields: { thinking } }: Question) {
  if (api !== 'messages')
    return {
      max_tokens: undefined,
      max_completion_tokens: undefined,
      max_output_tokens: undefined,
      min_tokens: undefined,
    };
  if (member(thinking, 'type') !== 'enabled') return { max_tokens: '1' };
  // The completion has to exceed the budget for thinking, which does not reach the prompt.
  const least = { ...(thinking as object), budget_tokens: LEAST_THINKING };
  return { max_tokens: `${LEAST_THINKING + 1}`, thinking: JSON.stringify(least) };
}

function askRender({ wire, model }: Talk, question: Question): Answer[] {
  const path = RENDER_PATHS[question.api];
  if (!path) throw new MissingRoute('a route that counts it');
  // Without `mm_payload`, the reply would hold every picture's pixels.
  const changes = { model: JSON.stringify(model), mm_payload: '"none"' };
  const write = () => question.rewrite({ ...changes, ...(!truncates(question) && withLeastCompletion(question)) });
  try {
    return [wire.post(path, write)].flat().map((reply) => ({
      ids: idsOf(member(reply, 'token_ids')),
      placeholders: member(reply, 'features', 'mm_placeholders') ?? null,
    }));
  } catch (error) {
    throw error instanceof MissingRoute ? new MissingRoute(path, ' Start vLLM with --enable-scale-out.') : error;
  }
}

const hasOldReasoning = (message: unknown) =>
  member(message, 'reasoning_content') != null && member(message, 'reasoning') == null;

/** The Python server's `/tokenize` drops `reasoning_content`, which its chat route gives to the model. */
function messagesFor(question: Question) {
  const source = question.source('messages');
  const sent = question.fields.messages as unknown[];
  if (!sent.some(hasOldReasoning)) return source;
  question.budget.spend(source.length);
  return readingField(['messages'], () => {
    const messages = (loads(source, question.budget.limits.jsonDepth) as DataDict[]).map((message, at) => {
      if (!hasOldReasoning(sent[at])) return message;
      const renamed = new Map(toMap(message));
      renamed.set('reasoning', renamed.get('reasoning_content') ?? null).delete('reasoning_content');
      return renamed;
    });
    return dumps(messages);
  });
}

function readTokens(reply: unknown, { wantsPieces }: Talk): Answer {
  const ids = idsOf(member(reply, 'tokens'));
  if (!wantsPieces) return { ids };
  const pieces = member(reply, 'token_strs');
  if (!Array.isArray(pieces)) throw strangeReply();
  return { ids, pieces };
}

function askTokenize(talk: Talk, question: Question) {
  const write = () =>
    question.rewrite({
      model: JSON.stringify(talk.model),
      messages: messagesFor(question),
      return_token_strs: String(talk.wantsPieces),
      prompt: undefined,
    });
  return [readTokens(talk.wire.post('/tokenize', write), talk)];
}

export const vllm: ServerKind = {
  name: 'vllm',
  convertsAsWeDo: () => true,

  async list(cards) {
    const names = new Set(cards.map(({ id }) => id));
    const isAdapter = ({ id, parent }: (typeof cards)[number]) => parent !== id && names.has(parent as string);
    return cards
      .filter((card) => !isAdapter(card))
      .map(({ id, root, max_model_len }) => ({
        name: id,
        aliases: cards.filter((card) => card.parent === id && isAdapter(card)).map((card) => card.id),
        root: typeof root === 'string' ? root : undefined,
        maxModelLen: lengthOf(max_model_len),
      }));
  },

  async describe(model, get) {
    const info = await get(`/tokenizer_info?${new URLSearchParams({ model })}`);
    // Clients may be shown this, and the server's paths are not for them.
    const isShown = ([key]: [string, unknown]) => !/_(file|path|dir)$/.test(key);
    return isRecord(info) ? Object.fromEntries(Object.entries(info).filter(isShown)) : undefined;
  },

  encode(talk, texts, add_special_tokens) {
    const { wire, model, wantsPieces: return_token_strs } = talk;
    const write = () => texts.map((prompt) => JSON.stringify({ model, prompt, add_special_tokens, return_token_strs }));
    return wire.postAll('/tokenize', write).map((reply) => readTokens(reply, talk));
  },

  decode({ wire, model }, tokens) {
    const reply = wire.post('/detokenize', () => JSON.stringify({ model, tokens }));
    return textIn(member(reply, 'prompt'));
  },

  /** A render route is the generation route's own code, but it is off by default and refuses what is too long. */
  render(talk, question) {
    const { api, fields } = question;
    const render = () => askRender(talk, question);
    const tokenize = () => askTokenize(talk, question);
    if (api === 'tokenize' || api === 'tokenizeChat') return tokenize();
    if (api === 'messages') return firstOf(render, () => countMessages(talk, question));
    const isAltered = truncates(question) || member(fields, 'kv_transfer_params', 'prompt_token_ids') != null;
    return api === 'chatCompletions' && !isAltered ? firstOf(render, tokenize) : render();
  },
};

export const vllmRs: ServerKind = {
  ...vllm,
  name: 'vllm-rs',
  // It adds no special tokens to the prompt of a Responses body, and has rules of its own for gpt-oss.
  convertsAsWeDo: ({ addsTokens, format }) => !addsTokens && format === 'jinja',
  exceptions: { 'a rare Responses item': 'The Rust server reads such an item in a way of its own.' },
};

/** Many servers speak as vLLM does, but nothing is known of how they make a prompt. */
export const vllmLike: ServerKind = { ...vllm, convertsAsWeDo: () => false };
