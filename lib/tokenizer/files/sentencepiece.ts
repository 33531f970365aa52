import { isRecord } from '../../options';
import { anyOf } from '../any-of';
import { META_SPACE } from '../bpe/tables/pipeline';
import type { AddedToken, Definition, Stage } from '../definition';
import type { TokenizerSpec } from '../spec';
import { allOf, type TokenizerFormat } from './format';
import { listsOf } from './lists';
import * as proto from './sentencepiece-proto';
import { addedToken, beginningWith, bpeModel, split } from './stages';

type Model = proto.SentencePieceModel;

const MISTRAL_FILE = /^tokenizer\.model(?:\.v(\d+)(m1)?)?$/;
const M1_IMAGE = { patchSize: 16, maxSize: 1024 };

const textsOf = ({ pieces }: Model, ...types: number[]) =>
  pieces.filter(({ type }) => types.includes(type)).map(({ text }) => text);

const allPieces = ({ pieces }: Model) => pieces.map(({ text }) => text);

const replace = (from: string, content: string): Stage => ({ type: 'Replace', pattern: { String: from }, content });

function listsByScore(model: Model, breakTie = (_a: proto.Piece, _b: proto.Piece) => 0) {
  const normal = model.pieces.filter(({ type }) => type === proto.NORMAL);
  const ranked = normal.sort((a, b) => b.score - a.score || breakTie(a, b)).map(({ text }) => text);
  return listsOf(allPieces(model), ranked);
}

/** With `prepends`, each stretch of text gets a space before it, even one that begins with a space. */
function definitionOf(model: Model, prepends: boolean, added: AddedToken[]): Definition {
  const prepend = prepends ? [{ type: 'Prepend', prepend: META_SPACE }] : [];
  const strip = model.addsDummyPrefix ? [{ type: 'Strip', content: ' ', start: 1, stop: 0 }] : [];
  const decoders = [replace(META_SPACE, ' '), { type: 'ByteFallback' }, { type: 'Fuse' }, ...strip];
  const [unknown] = textsOf(model, proto.UNKNOWN);
  return {
    added_tokens: added,
    normalizer: { type: 'Sequence', normalizers: [...prepend, replace(' ', META_SPACE)] },
    decoder: { type: 'Sequence', decoders },
    model: bpeModel({ unk_token: unknown, fuse_unk: true, byte_fallback: model.byteFallback }),
  };
}

const userDefinedToken = (text: string) => ({ ...addedToken(text, false), normalized: true, verbatim: true });

function assertPlain({ normalizes }: Model) {
  if (normalizes) throw new Error('it normalizes text, so it takes a tokenizer.json');
}

/** The class brings its own stages. transformers then ranks the pieces by id, whatever their scores. */
function forOwnClass(model: Model, hasExtraTokens: boolean): TokenizerSpec {
  const listed = model.pieces.filter(({ type }) => type === proto.CONTROL || type === proto.USER_DEFINED);
  const added = hasExtraTokens ? [] : listed.map(({ text, type }) => addedToken(text, type === proto.CONTROL));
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
  read({ contents, isRebuilt, tokenizerConfig: config = {} }) {
    const model = proto.readSentencePiece(contents['tokenizer.model']);
    // A list in the config takes the place of the file's own control pieces.
    const hasExtraTokens = [config.additional_special_tokens, config.extra_special_tokens].some(Array.isArray);
    if (isRebuilt) return forOwnClass(model, hasExtraTokens);
    const isLegacy = config.legacy === undefined || Boolean(config.legacy);
    return forGenericClass(renamed(model, config.added_tokens_decoder), hasExtraTokens, isLegacy);
  },
};

const lastMistralFile = (names: string[]) =>
  names
    .filter((name) => MISTRAL_FILE.test(name))
    .sort()
    .slice(-1);

/** The same, as SentencePiece itself runs it for Mistral's library. The file's name gives the chat format's version. */
export const mistralSentencePiece: TokenizerFormat = {
  filesAmong: lastMistralFile,
  read({ contents, names }) {
    const [name] = lastMistralFile(names);
    const [, version = 1, hasImages] = MISTRAL_FILE.exec(name) ?? [];
    const model = proto.readSentencePiece(contents[name]);
    assertPlain(model);
    const added = [
      ...textsOf(model, proto.CONTROL).map((text) => addedToken(text)),
      ...textsOf(model, proto.USER_DEFINED).map(userDefinedToken),
    ];
    const post_processor = beginningWith(model.pieces[model.bosId].text, model.bosId);
    return {
      definition: { ...definitionOf(model, model.addsDummyPrefix, added), post_processor },
      // Runs of spaces share one score, and the leftmost merge wins: so a run grows as long as it can.
      lists: listsByScore(model, (a, b) => b.text.length - a.text.length),
      library: { mistral: { file: 'sentencepiece', version: Number(version), ...(hasImages && { image: M1_IMAGE }) } },
    };
  },
};
