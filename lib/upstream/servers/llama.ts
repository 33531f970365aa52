// llama.cpp's llama-server.
import { TokenizeError } from '../../errors';
import { MissingRoute } from '../ask/replay';
import { member } from '../reply';
import {
  type Answer,
  type Card,
  countMessages,
  type Get,
  idsOf,
  lengthOf,
  type ServerKind,
  strangeReply,
  type Talk,
  textIn,
} from './server';

/** With several models, it would load the one that is asked about. */
const propsOf = (model: string, get: Get) => get(`/props?${new URLSearchParams({ model, autoload: 'false' })}`);

/** With several models, it also lists those that it could load. */
const isLoaded = (card: Card) => !['unloaded', 'loading'].includes(member(card, 'status', 'value') as string);

/** A piece that is not whole UTF-8 comes as its bytes. */
const pieceOf = (piece: unknown) => (Array.isArray(piece) ? Buffer.from(piece).toString() : textIn(piece));

function readTokens(reply: unknown, { wantsPieces }: Talk): Answer {
  const tokens = member(reply, 'tokens');
  if (!wantsPieces) return { ids: idsOf(tokens) };
  if (!Array.isArray(tokens)) throw strangeReply();
  return {
    ids: idsOf(tokens.map((token) => member(token, 'id'))),
    pieces: tokens.map((token) => pieceOf(member(token, 'piece'))),
  };
}

export const llama: ServerKind = {
  name: 'llama-server',
  convertsAsWeDo: () => false,

  list: (cards, get) =>
    Promise.all(
      cards.filter(isLoaded).map(async ({ id, aliases }) => ({
        name: id,
        aliases: [aliases].flat().filter((alias): alias is string => typeof alias === 'string' && alias !== id),
        root: undefined,
        maxModelLen: lengthOf(member(await propsOf(id, get), 'default_generation_settings', 'n_ctx')),
      })),
    ),

  async describe(model, get) {
    const props = await propsOf(model, get);
    return Object.fromEntries(['bos_token', 'eos_token', 'chat_template'].map((key) => [key, member(props, key)]));
  },

  encode(talk, texts, add_special) {
    const { wire, model, wantsPieces: with_pieces } = talk;
    const write = () => texts.map((content) => JSON.stringify({ model, content, add_special, with_pieces }));
    return wire.postAll('/tokenize', write).map((reply) => readTokens(reply, talk));
  },

  decode({ wire, model }, tokens) {
    const reply = wire.post('/detokenize', () => JSON.stringify({ model, tokens }));
    return textIn(member(reply, 'content'));
  },

  render(talk, question) {
    // It writes a marker for each, and would count the marker's letters.
    if (question.hasMedia)
      throw new TokenizeError('unsupported_content', 'llama-server cannot count pictures or audio. Leave them out.');
    if (question.api === 'messages') return countMessages(talk, question);
    if (!['tokenize', 'tokenizeChat', 'chatCompletions'].includes(question.api))
      throw new MissingRoute('a route that counts it');
    const reply = talk.wire.post('/apply-template', () => question.rewrite({ model: JSON.stringify(talk.model) }));
    const prompt = textIn(member(reply, 'prompt'));
    // As on its chat route: it has taken the template's BOS off if the tokenizer adds one.
    return llama.encode(talk, [prompt], true).map((answer) => ({ ...answer, prompt }));
  },
};
