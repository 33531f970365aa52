import { isRecord } from '../../options';
import { anyOf } from '../any-of';
import { META_SPACE } from '../bpe/tables/pipeline';
import { addedToken, type Stage } from '../definition';
import { hasOwnStages } from '../rebuild/plan';
import type { TokenizerSpec } from '../spec';
import { allOf, type TokenizerFormat } from './format';
import { listsOf } from './lists';
import * as proto from './sentencepiece-proto';
import {
  allPieces,
  assertPlain,
  definitionOf,
  listsByScore,
  type Model,
  textsOf,
  userDefinedToken,
} from './sentencepiece-spec';
import { split } from './stages';

/** The class brings its own stages. transformers then ranks the pieces by id, whatever their scores. */
function forOwnClass(model: Model): TokenizerSpec {
  const listed = model.pieces.filter(({ type }) => type === proto.CONTROL || type === proto.USER_DEFINED);
  const added = listed.map(({ text, type }) => addedToken(text, type === proto.CONTROL));
  const definition = definitionOf(model, model.addsDummyPrefix, added);
  return { definition, lists: listsOf(allPieces(model), allPieces(model)) };
}

/** A config may give a spare piece a new text, by its id. */
function renamed(model: Model, listed: unknown): Model {
  if (!isRecord(listed)) return model;
  const kept = new Set(allPieces(model).filter((_, id) => !(id in listed)));
  const pieces = model.pieces.map((piece, id) => {
    const text = (listed[id] as { content?: string } | undefined)?.content;
    return text && !kept.has(text) ? { ...piece, text } : piece;
  });
  return { ...model, pieces };
}

function forGenericClass(model: Model, hasExtraTokens: boolean, isLegacy: boolean): TokenizerSpec {
  assertPlain(model);
  const lists = listsByScore(model);
  const named = [model.pieces[model.bosId], model.pieces[model.eosId]].flatMap((piece) => piece?.text ?? []);
  const special = [
    ...textsOf(model, proto.UNKNOWN),
    ...named,
    ...(hasExtraTokens ? [] : textsOf(model, proto.CONTROL)),
  ];
  const added = [...new Set(special)].map((text) => addedToken(text));
  const userDefined = textsOf(model, proto.USER_DEFINED);
  const prepends = model.addsDummyPrefix && isLegacy;
  if (prepends && userDefined.every((text) => /^[^ ▁]{2,}$/u.test(text))) {
    return { definition: definitionOf(model, true, [...added, ...userDefined.map(userDefinedToken)]), lists };
  }

  const definition = definitionOf(model, prepends, added);
  const pretokenizers: Stage[] = [];
  if (model.addsDummyPrefix && !isLegacy) {
    definition.normalizer = null;
    pretokenizers.push({ type: 'Metaspace', replacement: META_SPACE, prepend_scheme: 'first', split: false });
  }
  if (userDefined.length > 0) {
    pretokenizers.push(split(anyOf(userDefined.sort((a, b) => b.length - a.length))));
    definition.model.ignore_merges = true;
  }
  return { definition: { ...definition, pre_tokenizer: { type: 'Sequence', pretokenizers } }, lists };
}

/** A SentencePiece BPE model, as transformers converts it. */
export const sentencePiece: TokenizerFormat = {
  filesAmong: allOf('tokenizer.model'),
  read({ contents, plan }) {
    const model = proto.readSentencePiece(contents['tokenizer.model']);
    if (hasOwnStages(plan)) return forOwnClass(model);
    const config = plan?.options ?? {};
    // A list in the config takes the place of the file's own control pieces.
    const hasExtraTokens = [config.additional_special_tokens, config.extra_special_tokens].some(Array.isArray);
    const isLegacy = config.legacy === undefined || Boolean(config.legacy);
    return forGenericClass(renamed(model, config.added_tokens_decoder), hasExtraTokens, isLegacy);
  },
};
